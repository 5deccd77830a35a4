/** A level's JSON, as the editor reads and writes it. */

import type { Level } from "slideout";

const { rawJSON } = JSON as { rawJSON?: (text: string) => unknown };

/** Parses a level without rounding the long numbers that its `meta` may hold. */
export function parseLevel(json: string): Level {
  const keepDigits = (_key: string, value: unknown, context?: { source?: string }) =>
    typeof value === "number" && rawJSON && context?.source && context.source !== String(value)
      ? rawJSON(context.source)
      : value;
  return JSON.parse(json, keepDigits) as Level;
}

/** The level with one key, or one piece, on each line. */
export function layOut(json: string): string {
  const { pieces, ...rest } = parseLevel(json);
  const lines = Object.entries(rest).map(
    ([key, value]) => `  "${key}": ${JSON.stringify(value)},\n`,
  );
  const listed = pieces.map((piece) => `\n    ${JSON.stringify(piece)}`).join(",");
  return `{\n${lines.join("")}  "pieces": [${listed}\n  ]\n}\n`;
}

export const isJson = (text: string) => /^\s*\{/.test(text);

/** Stands on the board for a level whose text has never been sound. */
export const BLANK_LEVEL = '{"width":6,"height":6,"pieces":[]}';
