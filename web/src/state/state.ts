/** All that a link holds, and that a reload must not lose. */

import type { Move } from "slideout";

export const VIEWS = ["play", "edit", "generate", "route"] as const;
export type ViewName = (typeof VIEWS)[number];

export interface State {
  view: ViewName;
  /** The last good level, as JSON text. */
  level: string;
  /** The play so far. */
  moves: Move[];
  /** The editor's text as it was typed, good or bad; absent when it just shows `level`. */
  text?: string;
  /** What was typed or chosen in the forms, by the id of each field. */
  fields: Record<string, string>;
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Checks the shape of stored data. Whether its level and moves make sense is for the engine. */
export function toState(data: unknown): State {
  if (!isRecord(data)) throw new Error("it holds no level");
  const { view = "play", level, moves = [], text, fields = {} } = data;
  const known = VIEWS.find((name) => name === view);
  if (known === undefined) throw new Error("it names no view of this page");
  if (typeof level !== "string") throw new Error("it holds no level");
  if (!Array.isArray(moves) || !moves.every(isMove)) throw new Error("its moves cannot be read");
  if (text !== undefined && typeof text !== "string") throw new Error("its text cannot be read");
  if (!isFields(fields)) throw new Error("its fields cannot be read");
  return { view: known, level, moves, text, fields };
}

const isFields = (value: unknown): value is Record<string, string> =>
  isRecord(value) && Object.values(value).every((field) => typeof field === "string");

const isMove = (value: unknown): value is Move =>
  isFields(value) && "piece" in value && /^[UDLR]*$/.test((value.path ?? "") + (value.out ?? ""));
