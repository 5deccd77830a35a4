/** What lies on a cell, in words for a screen reader. */

import type { Cell, Direction, Level, Needs, Piece } from "slideout";
import { count, listed } from "../dom";
import { colorsOf, pieceAt, plus, same, STEP, WORD } from "./cells";

const SIDE: Record<Direction, string> = {
  U: "above",
  D: "below",
  L: "on the left",
  R: "on the right",
};

const place = ([x, y]: Cell) => `column ${x + 1}, row ${y + 1}`;

/** "left or right" for `LR`. */
export const waysInWords = (letters: string) =>
  listed(
    Array.from(letters, (letter) => WORD[letter as Direction]),
    "or",
  );

function lock(needs: Needs = {}): string[] {
  const awaited = Object.entries(needs).map(([counter, number]) => {
    if (counter === "exits") return count(number, "more exit");
    return counter === "moves"
      ? count(number, "more move")
      : `${count(number, "key")} “${counter}”`;
  });
  return awaited.length > 0 ? [`locked, and waits for ${listed(awaited)}`] : [];
}

function describePiece(piece: Piece): string {
  const [outer, ...inner] = colorsOf(piece);
  const { target, link, gives = [] } = piece;
  return [
    `${outer === undefined ? "" : `${outer} `}${piece.path ? "snake" : "piece"} ${piece.id}`,
    inner.length > 0 ? `with ${listed(inner)} inside` : [],
    piece.directions ? `moves ${waysInWords(piece.directions)}` : [],
    link === undefined ? [] : `has the link “${link}”`,
    lock(piece.needs),
    gives.map((key) => `holds the key “${key}”`),
    target ? (target === "out" ? "must leave" : `must reach ${place(target)}`) : [],
  ]
    .flat()
    .join(", ");
}

export function describeCell(level: Level, cell: Cell): string {
  const { walls = [], deflectors = [], floors = [], goals = [], doors = [], fences = [] } = level;
  const isHere = (other: Cell) => same(other, cell);
  const covers = ({ cells }: { cells: Cell[] }) => cells.some(isHere);
  const piece = pieceAt(level, cell);
  const fenced = (Object.keys(STEP) as Direction[]).filter((side) =>
    fences.some((fence) => {
      const ends = [fence.cell, plus(fence.cell, STEP[fence.side])];
      return ends.some(isHere) && ends.some((end) => same(end, plus(cell, STEP[side])));
    }),
  );
  const things = [
    piece ? describePiece(piece) : walls.some(isHere) ? "wall" : "empty",
    level.pieces.flatMap(({ id, target }) =>
      Array.isArray(target) && isHere(target) ? `the target of ${id}` : [],
    ),
    deflectors
      .filter((deflector) => isHere(deflector.cell))
      .map(
        ({ direction, once }) =>
          `a deflector that points ${WORD[direction]}${once ? ", for one use" : ""}`,
      ),
    floors.filter(covers).map(({ colors }) => `a floor for ${listed(colors, "or")}`),
    goals.filter(covers).map(({ color }) => `a goal for ${color ?? "any color"}`),
    doors
      .filter(covers)
      .map(({ side, colors = ["any color"], needs }) =>
        [`a door ${SIDE[side]} for ${listed(colors, "or")}`, ...lock(needs)].join(", "),
      ),
    fenced.map((side) => `a fence ${SIDE[side]}`),
  ];
  return `${place(cell)}: ${things.flat().join("; ")}`;
}
