/** Writes a level as a line of Rush Hour's database. This module runs in workers only. */

import type { Level } from "slideout";
import { parseLevel } from "../level-text";

const LETTERS = "BCDEFGHIJKLMNOPQRSTUVWYZ";

export const isRushHourLine = (text: string) =>
  /^\s*(\d+\s+)?[A-Za-z.]{16,}(\s+\d+)?\s*$/.test(text);

/**
 * The line for a level, and the level with the letters that it has there. Whether the line says all
 * of it is for the reader to tell. The line's numbers are left out, since an edit outdates them.
 */
export function toRushHourLine(json: string): { line: string; level: Level } {
  const { meta, ...level } = parseLevel(json);
  const spare = Array.from(LETTERS).filter((letter) =>
    level.pieces.every(({ id }) => id !== letter),
  );
  const pieces = level.pieces.map((piece) => {
    const own = piece.id.length === 1 && LETTERS.includes(piece.id) ? piece.id : undefined;
    return { ...piece, id: piece.target ? "A" : (own ?? spare.shift() ?? piece.id) };
  });
  const cells = Array<string>(level.width * level.height).fill("o");
  for (const [x, y] of level.walls ?? []) cells[y * level.width + x] = "x";
  for (const { id, cells: own = [] } of pieces)
    for (const [x, y] of own) cells[y * level.width + x] = id;
  const isOutdated = Object.keys(meta ?? {}).every(
    (key) => key === "moves" || key === "cluster_size",
  );
  return { line: cells.join(""), level: { ...level, pieces, meta: isOutdated ? undefined : meta } };
}
