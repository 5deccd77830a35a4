/** What the editor's tools have in common. They change a description; the engine judges it. */

import type { Cell, Direction, Level, Piece } from "slideout";
import { cellsOf, directionsOf, isInside, minus } from "../../board/cells";
import type { Abilities } from "../../engine/abilities";

/** The cells that the pointer has crossed, each a neighbour of the last; some may lie outside. */
export type Stroke = [Cell, ...Cell[]];

/** What is chosen in the fields below the tools. */
export interface Brush {
  color: string | undefined;
  /** A lock waits until this counter has reached `count`. */
  counter: string;
  count: number;
  /** The counter that a key gives. */
  key: string;
  /** What the level's rule allows. */
  abilities: Abilities;
}

export type Tool = (level: Level, stroke: Stroke, brush: Brush) => Level;

export function setOf(cells: Cell[]): (cell: Cell) => boolean {
  const keys = new Set(cells.map(String));
  return (cell) => keys.has(String(cell));
}

export const distinct = (cells: Cell[]) => [...new Map(cells.map((c) => [String(c), c])).values()];
export const lastOf = (stroke: Stroke) => stroke.at(-1) ?? stroke[0];

/** The way in which a stroke mostly goes; none for a tap. */
export const directionOf = (stroke: Stroke): Direction | undefined =>
  directionsOf(minus(lastOf(stroke), stroke[0]))[0];

/** Tells the cells of the board that are no walls. */
export function floorOf(level: Level): (cell: Cell) => boolean {
  const isWall = setOf(level.walls ?? []);
  return (cell) => isInside(cell, level) && !isWall(cell);
}

export function emptinessOf(level: Level): (cell: Cell) => boolean {
  const [isFloor, isTaken] = [floorOf(level), setOf(level.pieces.flatMap(cellsOf))];
  return (cell) => isFloor(cell) && !isTaken(cell);
}

export const withPiece = (level: Level, piece: Piece, changes: Partial<Piece>): Level => ({
  ...level,
  pieces: level.pieces.map((other) => (other === piece ? { ...piece, ...changes } : other)),
});

/** Doors, floors or goals without some of their cells, and without those that have none left. */
export function lessCells<T extends { cells: Cell[] }>(
  items: T[] | undefined,
  isLost: (cell: Cell, item: T) => boolean,
): T[] {
  const cut = (item: T) => ({ ...item, cells: item.cells.filter((cell) => !isLost(cell, item)) });
  return (items ?? []).map(cut).filter(({ cells }) => cells.length > 0);
}

/** A list with an item added, or taken out if it was there; nothing if that leaves it empty. */
export function toggled(list: string[] | undefined, item: string): string[] | undefined {
  const changed = list?.includes(item)
    ? list.filter((own) => own !== item)
    : [...(list ?? []), item];
  return changed.length > 0 ? changed : undefined;
}
