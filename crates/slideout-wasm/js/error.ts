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

  /** @internal */
  constructor({ kind, message, ...place }: { kind: ErrorKind; message: string; cause?: unknown }) {
    super(message);
    this.kind = kind;
    Object.assign(this, place);
  }
}

/**
 * The engine gives its errors as JSON text.
 * @internal
 */
export const errorFrom = (json: string) => new SlideoutError(JSON.parse(json) as SlideoutError);
