/** Loads the WebAssembly module, and carries values and errors across its boundary. */

import load, { initSync } from "../wasm/slideout.js";
import { SlideoutError } from "./error.js";
import type { SearchOptions } from "./options.js";
import { listening } from "./progress.js";
import type { LevelInput } from "./types.js";

let isReady = false;

/**
 * Loads the engine. A browser must await this once before any other call; Node need not.
 *
 * @param source Where `slideout/slideout.wasm` is, if not beside the package's own files.
 */
export async function init(
  source?: string | URL | Response | BufferSource | WebAssembly.Module,
): Promise<void> {
  await load(source === undefined ? undefined : { module_or_path: source });
  isReady = true;
}

/** @internal */
export function initFrom(module: BufferSource): void {
  initSync({ module });
  isReady = true;
}

/**
 * Runs a call into the module, which throws its errors as JSON text.
 * @internal
 */
export function call<T>(run: () => T): T {
  if (!isReady) throw new Error("slideout is not loaded yet: await init() first");
  try {
    return run();
  } catch (cause) {
    if (typeof cause === "string") throw new SlideoutError(JSON.parse(cause) as SlideoutError);
    if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
    const message = "the engine ran out of memory, or has a fault";
    throw new SlideoutError({ kind: "internal", message, cause });
  }
}

/**
 * Runs a call that takes options as JSON text, and may report its progress.
 * @internal
 */
export function callWith<T>(options: object, run: (settings: string) => T): T {
  const { on_progress, ...settings } = objectOf(options as SearchOptions, "the options");
  const json = jsonOf(settings);
  return listening(on_progress, () => call(() => run(json)));
}

/**
 * JSON has no `Infinity`, `NaN` or `bigint`. As `null`, the first two would pass for "not set".
 * @internal
 */
export function jsonOf(value: unknown): string {
  return JSON.stringify(value ?? null, (_key, part: unknown) => {
    if (part === Infinity) return Number.MAX_SAFE_INTEGER;
    const isForeign = typeof part === "bigint" || Number.isNaN(part) || part === -Infinity;
    return isForeign ? String(part) : part;
  });
}

/** @internal */
export function bytesOf(input: LevelInput): Uint8Array {
  // Not `instanceof`, which fails for arrays from another frame or test sandbox.
  if (ArrayBuffer.isView(input))
    return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  return new TextEncoder().encode(
    typeof input === "string" ? input : jsonOf(objectOf(input, "a level")),
  );
}

/** @internal */
export function invalid(message: string): never {
  throw new SlideoutError({ kind: "invalid", message });
}

/** @internal */
export function objectOf<T>(value: T, what: string): T {
  const isObject = typeof value === "object" && value !== null;
  return isObject ? value : invalid(`${String(value)} cannot be ${what}`);
}

/**
 * The module reads a string's memory without looking at its type.
 * @internal
 */
export function textOf(value: unknown, what: string): string {
  return typeof value === "string" ? value : invalid(`${what} is a string, not ${jsonOf(value)}`);
}
