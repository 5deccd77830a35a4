/** Checks the arguments of calls, and turns them into JSON or bytes. */

import { invalid } from "./error.js";

/**
 * JSON has no `Infinity`, `NaN`, `bigint` or function. Left out or as `null`, they would pass for
 * "not set".
 * @internal
 */
export function jsonOf(value: unknown): string {
  try {
    return JSON.stringify(value ?? null, (key, part: unknown) => {
      if (part === Infinity) return Number.MAX_SAFE_INTEGER;
      const isListener = typeof part === "function" && key.startsWith("on_");
      const isForeign = typeof part === "bigint" || Number.isNaN(part) || part === -Infinity;
      return isListener || isForeign ? String(part) : part;
    });
  } catch (cause) {
    return invalid(`this value cannot be written as JSON: ${String(cause)}`);
  }
}

/** The bytes of a buffer or a view. Not `instanceof`, which fails for those of another frame. */
function binaryOf(input: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(input))
    return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  const isBuffer = Object.prototype.toString.call(input) === "[object ArrayBuffer]";
  return isBuffer ? new Uint8Array(input as ArrayBuffer) : undefined;
}

/** @internal */
export function levelBytes(input: unknown): Uint8Array {
  const text = () => (typeof input === "string" ? input : jsonOf(objectOf(input, "a level")));
  return binaryOf(input) ?? new TextEncoder().encode(text());
}

/** @internal */
export function routeBytes(input: unknown): Uint8Array {
  if (typeof input === "string") return new TextEncoder().encode(input);
  return binaryOf(input) ?? invalid(`a route is a string, not ${jsonOf(input)}`);
}

/** @internal */
export function objectOf<T>(value: T, what: string): T {
  const isObject = typeof value === "object" && value !== null;
  return isObject ? value : invalid(`${String(value)} cannot be ${what}`);
}
