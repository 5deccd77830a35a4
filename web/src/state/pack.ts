/** The document: a pack of levels, each kept as the text in which it was written. */

import type { Suggestion } from "slideout";

/** How to read texts that allow two readings. */
export type Reading = Suggestion["options"];

/** `reading` with one that the engine offers. In a pack, "grid" stands for the grids in JSON too. */
export function withChoice(reading: Reading, offered: object): Reading {
  const chosen: Reading = { ...reading, ...offered };
  return chosen.format === "json" ? { ...chosen, format: "grid" } : chosen;
}

/** What it takes to write a pack back as the file that it came from. */
export interface PackFile {
  name: string;
  /** One line of JSON for each level, other JSON, or another format. */
  layout: "lines" | "json" | "text";
  /** What stands before, between and after the levels: one more than there are levels. */
  gaps: string[];
}

export interface Pack {
  /** At least one. A text need not be a sound level. */
  texts: string[];
  reading: Reading;
  file?: PackFile;
}

export const packOf = (...texts: string[]): Pack => ({ texts, reading: {} });

/** The pack with `texts` in place of `count` levels from `index` on. */
export function spliced(pack: Pack, index: number, count: number, ...texts: string[]): Pack {
  const changed = { ...pack, texts: pack.texts.toSpliced(index, count, ...texts) };
  if (!pack.file || texts.length === count) return changed;
  const [head = "", ...between] = pack.file.gaps;
  const tail = between.pop() ?? "";
  const newline = pack.file.gaps.some((gap) => gap.includes("\r\n")) ? "\r\n" : "\n";
  const usual = between.find((gap) => /^[\s,]+$/.test(gap));
  const separator = usual ?? (head.includes("[") ? `,${newline}` : newline);
  const more = texts.length - count;
  const place = Math.min(index, between.length + Math.min(more, 0));
  const added = Array<string>(Math.max(more, 0)).fill(separator);
  const gaps = [head, ...between.toSpliced(place, Math.max(-more, 0), ...added), tail];
  return { ...changed, file: { ...pack.file, gaps } };
}

/** The pack with one level in another place. */
export function moved(pack: Pack, from: number, to: number): Pack {
  const texts = pack.texts.toSpliced(from, 1).toSpliced(to, 0, ...pack.texts.slice(from, from + 1));
  return { ...pack, texts };
}
