/** All that a link holds, and that a reload must not lose. */

import type { Move } from "slideout";
import type { Pack } from "./pack";

export const VIEWS = ["play", "edit", "generate", "route"] as const;
export type ViewName = (typeof VIEWS)[number];

/** What Undo brings back. */
export interface Work {
  pack: Pack;
  /** The place in the pack of the level that is shown. */
  current: number;
  /** That level as JSON text; if its text has an error, the last version that had none. */
  level: string;
  /** The play so far. */
  moves: Move[];
}

export interface State extends Work {
  view: ViewName;
  /** What was typed or chosen in the forms, by the id of each field. */
  fields: Record<string, string>;
}

/** A state as it is stored. Without a `pack`, that is made from `text`, or else from `level`. */
export type Stored = Omit<State, "pack"> & { pack?: Pack; text?: string };

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Checks the shape of stored data. Whether its levels and moves make sense is for the engine. */
export function toStored(data: unknown): Stored {
  if (!isRecord(data)) throw new Error("it holds no level");
  const { view = "play", level, moves = [], text, fields = {}, pack, current = 0 } = data;
  const known = VIEWS.find((name) => name === view);
  if (known === undefined) throw new Error("it names no view of this page");
  if (typeof level !== "string") throw new Error("it holds no level");
  if (!Array.isArray(moves) || !moves.every(isMove)) throw new Error("its moves cannot be read");
  if (text !== undefined && typeof text !== "string") throw new Error("its text cannot be read");
  if (!isFields(fields)) throw new Error("its fields cannot be read");
  const stored = { view: known, level, moves, text, fields, current: 0 };
  // The first version ignored these keys, so a link of that time may use them for anything.
  if (!isPack(pack)) return stored;
  const isListed = typeof current === "number" && current in pack.texts;
  return { ...stored, pack, current: isListed ? current : 0 };
}

const isFields = (value: unknown): value is Record<string, string> =>
  isRecord(value) && Object.values(value).every((field) => typeof field === "string");

const isMove = (value: unknown): value is Move =>
  isFields(value) && "piece" in value && /^[UDLR]*$/.test((value.path ?? "") + (value.out ?? ""));

const isTexts = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((text) => typeof text === "string");

function isPack(value: unknown): value is Pack {
  if (!isRecord(value)) return false;
  const { texts, reading, file } = value;
  if (!isTexts(texts) || texts.length === 0 || !isRecord(reading)) return false;
  if (file === undefined) return true;
  if (!isRecord(file) || !isTexts([file.name, file.layout])) return false;
  return isTexts(file.gaps) && file.gaps.length === texts.length + 1;
}
