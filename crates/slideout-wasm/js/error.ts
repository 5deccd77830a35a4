import type { Reading } from "./schema.js";

/** `syntax`: it cannot be read. `invalid`: it makes no sense. `limit`: it is too large. */
export type ErrorKind = "syntax" | "invalid" | "limit" | "unmet" | "internal";

/** Bad input: why it is bad and, for text, where. */
export class SlideoutError extends Error {
  override name = "SlideoutError";
  readonly kind: ErrorKind;
  /** The line, from 1. */
  declare readonly line?: number;
  /** The character within the line, from 1. */
  declare readonly column?: number;
  /** The text of that line before the fault, and from the fault on. */
  declare readonly excerpt?: { before: string; from: string };
  /** If the text can be read in several ways, the options that give each. */
  declare readonly readings?: Reading[];

  /** @internal */
  constructor({ kind, message, ...place }: { kind: ErrorKind; message: string; cause?: unknown }) {
    super(message);
    this.kind = kind;
    Object.assign(this, place);
  }
}

/**
 * The engine's answer to a bad request.
 * @internal
 */
export type ErrorAnswer = { error: string } & Pick<
  SlideoutError,
  "kind" | "line" | "column" | "excerpt" | "readings"
>;

/** @internal */
export function errorFrom(answer: ErrorAnswer): SlideoutError {
  const { error, kind, line, column, excerpt, readings } = answer;
  const details = Object.entries({ line, column, excerpt, readings });
  const given = details.filter(([, part]) => part !== undefined);
  return new SlideoutError({ kind, message: error, ...Object.fromEntries(given) });
}

/** @internal */
export function invalid(message: string): never {
  throw new SlideoutError({ kind: "invalid", message });
}
