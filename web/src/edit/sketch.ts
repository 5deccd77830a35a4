/** What the editor's tools do to a level's description. The engine judges what comes of it. */

import type { Cell, Direction, Level, Piece, Rule } from "slideout";
import {
  cellsOf,
  cornerOf,
  directionsOf,
  isInside,
  minus,
  pieceAt,
  plus,
  same,
} from "../board/cells";
import { count } from "../dom";

/** The cells that the pointer has crossed, each a neighbour of the last; some may lie outside. */
export type Stroke = [Cell, ...Cell[]];
export type Tool = (level: Level, stroke: Stroke) => Level;

const NEXT_DIRECTIONS: Record<Rule, Record<string, string>> = {
  exit: { R: "D", D: "L", L: "U", U: "UDLR" },
  slide: { UDLR: "LR", LR: "UD" },
};
const FIRST_DIRECTIONS: Record<Rule, string> = { exit: "R", slide: "UDLR" };
const CLOCKWISE: Record<Direction, Direction> = { U: "R", R: "D", D: "L", L: "U" };

function setOf(cells: Cell[]): (cell: Cell) => boolean {
  const keys = new Set(cells.map(String));
  return (cell) => keys.has(String(cell));
}

const distinct = (cells: Cell[]) => [...new Map(cells.map((c) => [String(c), c])).values()];
const lastOf = (stroke: Stroke) => stroke.at(-1) ?? stroke[0];

function emptinessOf(level: Level): (cell: Cell) => boolean {
  const isTaken = setOf([...(level.walls ?? []), ...level.pieces.flatMap(cellsOf)]);
  return (cell) => isInside(cell, level) && !isTaken(cell);
}

function add(level: Level, piece: Omit<Piece, "id">): Level {
  const ids = new Set(level.pieces.map(({ id }) => id));
  let number = 1;
  while (ids.has(String(number))) number++;
  return { ...level, pieces: [...level.pieces, { id: String(number), ...piece }] };
}

const change = (level: Level, piece: Piece, changes: Partial<Piece>): Level => ({
  ...level,
  pieces: level.pieces.map((other) => (other === piece ? { ...piece, ...changes } : other)),
});

/** Paints a new block, or grows the one on which the stroke starts. */
const block: Tool = (level, stroke) => {
  const cells = distinct(stroke).filter(emptinessOf(level));
  const grown = pieceAt(level, stroke[0]);
  if (cells.length === 0) return level;
  if (grown?.cells) return change(level, grown, { cells: [...grown.cells, ...cells] });
  return add(level, { cells });
};

/** Draws a snake from tail to head. Going back over it takes that part back. */
const snake: Tool = (level, stroke) => {
  const isEmpty = emptinessOf(level);
  const path: Cell[] = [];
  for (const cell of stroke.filter(isEmpty)) {
    const crossed = path.findIndex((own) => same(own, cell));
    const [dx, dy] = path[0] ? minus(cell, path[0]) : [1, 0];
    if (crossed >= 0) path.splice(0, crossed);
    else if (Math.abs(dx) + Math.abs(dy) === 1) path.unshift(cell);
  }
  if (path.length === 0) return level;
  return add(level, path.length === 1 ? { path, directions: "R" } : { path });
};

/** Builds walls, or removes them if the stroke starts on one. */
const wall: Tool = (level, stroke) => {
  const walls = level.walls ?? [];
  const isCrossed = setOf(stroke);
  if (setOf(walls)(stroke[0])) return { ...level, walls: walls.filter((c) => !isCrossed(c)) };
  return {
    ...level,
    walls: [...walls, ...distinct(stroke).filter(emptinessOf(level))],
    deflectors: level.deflectors?.filter(({ cell }) => !isCrossed(cell)),
  };
};

/** Lays a deflector that points along the stroke; a tap on one makes it one-use, or permanent. */
const deflector: Tool = (level, stroke) => {
  const [cell] = stroke;
  if (!isInside(cell, level) || setOf(level.walls ?? [])(cell)) return level;
  const old = level.deflectors?.find((other) => same(other.cell, cell));
  const [dragged] = directionsOf(minus(lastOf(stroke), cell));
  const laid =
    old && !dragged ? { ...old, once: !old.once } : { ...old, cell, direction: dragged ?? "U" };
  return { ...level, deflectors: [...(level.deflectors ?? []).filter((d) => d !== old), laid] };
};

/** Sets a piece's target to where it is dragged; off the board means out, and a tap means none. */
const target: Tool = (level, stroke) => {
  const piece = pieceAt(level, stroke[0]);
  if (!piece) return level;
  if (stroke.length === 1) return change(level, piece, { target: undefined });
  const shift = minus(lastOf(stroke), stroke[0]);
  const cells = cellsOf(piece).map((cell) => plus(cell, shift));
  const fits = cells.every((cell) => isInside(cell, level));
  return change(level, piece, { target: fits ? cornerOf(cells) : "out" });
};

/** Points a piece along the stroke; a tap gives it the next directions, or reverses a snake. */
const turn: Tool = (level, stroke) => {
  const piece = pieceAt(level, stroke[0]);
  const [dragged] = directionsOf(minus(lastOf(stroke), stroke[0]));
  if (!piece) {
    const deflectors = level.deflectors?.map((d) =>
      same(d.cell, stroke[0]) ? { ...d, direction: dragged ?? CLOCKWISE[d.direction] } : d,
    );
    return { ...level, deflectors };
  }
  if (piece.path && piece.path.length > 1) {
    return change(level, piece, { path: piece.path.toReversed(), directions: undefined });
  }
  const rule = level.rule ?? "exit";
  const now = piece.directions ?? FIRST_DIRECTIONS[rule];
  const next = piece.path ? CLOCKWISE[now[0] as Direction] : NEXT_DIRECTIONS[rule][now];
  return change(level, piece, { directions: dragged ?? next ?? FIRST_DIRECTIONS[rule] });
};

function without(level: Level, isLost: (cell: Cell) => boolean): Level {
  return {
    ...level,
    walls: level.walls?.filter((cell) => !isLost(cell)),
    deflectors: level.deflectors?.filter(({ cell }) => !isLost(cell)),
    pieces: level.pieces.filter((piece) => !cellsOf(piece).some(isLost)),
  };
}

const erase: Tool = (level, stroke) => without(level, setOf(stroke));

export const TOOLS = { block, snake, wall, deflector, target, turn, erase };
export type ToolName = keyof typeof TOOLS;

/** The level on a board of another size, without what no longer fits. */
export function resized(level: Level, width: number, height: number): Level {
  const isOutside = (cell: Cell) => !isInside(cell, { width, height });
  const kept = without({ ...level, width, height }, isOutside);
  const pieces = kept.pieces.map((piece) => {
    if (!Array.isArray(piece.target)) return piece;
    const shift = minus(piece.target, cornerOf(cellsOf(piece)));
    const isLost = cellsOf(piece).some((cell) => isOutside(plus(cell, shift)));
    return isLost ? { ...piece, target: undefined } : piece;
  });
  return { ...kept, pieces };
}

/** The same shapes under another rule, without what only the old rule knows. */
export function underRule(level: Level, rule: Rule): Level {
  const usual = FIRST_DIRECTIONS[level.rule ?? "exit"];
  const pieces = level.pieces.map((piece) => {
    const directions = piece.cells && piece.directions === usual ? undefined : piece.directions;
    return { id: piece.id, cells: cellsOf(piece), directions };
  });
  return { ...level, rule, pieces, deflectors: undefined, own_body: undefined };
}

/** What a level had and no longer has, such as "2 targets". */
export function losses(before: Level, after: Level): string[] {
  const stock = ({ pieces, walls = [], deflectors = [] }: Level): Record<string, number> => {
    const kept = pieces.filter(({ id }) => ids.has(id));
    return {
      piece: pieces.length,
      "snake head": kept.filter(({ path }) => path).length,
      link: kept.filter(({ link }) => link !== undefined).length,
      target: kept.filter(({ target }) => target).length,
      wall: walls.length,
      deflector: deflectors.length,
    };
  };
  const ids = new Set(after.pieces.map(({ id }) => id));
  const left = stock(after);
  return Object.entries(stock(before)).flatMap(([noun, had]) => {
    const lost = had - (left[noun] ?? 0);
    return lost > 0 ? count(lost, noun) : [];
  });
}

export const blank = ({ width, height, rule }: Level): Level => ({
  width,
  height,
  rule,
  pieces: [],
});
