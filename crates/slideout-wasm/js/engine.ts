/** Loads the WebAssembly module, and carries values and errors across its boundary. */

import load, { initSync } from "../wasm/slideout.js";
import { errorFrom, SlideoutError } from "./error.js";
import { listening, type Listeners } from "./listeners.js";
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
 * Runs a call into the module.
 * @internal
 */
export function call<T>(run: () => T): T {
  if (!isReady) throw new Error("slideout is not loaded yet: await init() first");
  try {
    return run();
  } catch (cause) {
    if (typeof cause === "string") throw errorFrom(cause);
    if (!(cause instanceof WebAssembly.RuntimeError)) throw cause;
    const message = "the engine ran out of memory, or has a fault";
    throw new SlideoutError({ kind: "internal", message, cause });
  }
}

/**
 * Runs a call that takes the options named in `keys`: its listeners, and the rest as JSON text.
 * @internal
 */
export function callWith<T>(options: object, keys: string[], run: (settings: string) => T): T {
  for (const [key, value] of Object.entries(objectOf(options, "the options"))) {
    if (value === undefined) continue;
    if (!keys.includes(key)) invalid(`this call has no option ${key}; it has ${keys.join(", ")}`);
    if (key.startsWith("on_") && typeof value !== "function") invalid(`${key} must be a function`);
  }
  const { on_progress, on_warning, on_error, ...settings } = options as Listeners;
  const json = jsonOf(settings);
  return listening({ on_progress, on_warning, on_error }, () => call(() => run(json)));
}

/**
 * JSON has no `Infinity`, `NaN` or `bigint`. As `null`, the first two would pass for "not set".
 * @internal
 */
export function jsonOf(value: unknown): string {
  try {
    return JSON.stringify(value ?? null, (_key, part: unknown) => {
      if (part === Infinity) return Number.MAX_SAFE_INTEGER;
      const isForeign = typeof part === "bigint" || Number.isNaN(part) || part === -Infinity;
      return isForeign ? String(part) : part;
    });
  } catch (cause) {
    return invalid(`this value cannot be written as JSON: ${String(cause)}`);
  }
}

/**
 * The bytes of a buffer or a view. Not `instanceof`, which fails for those of another frame.
 * @internal
 */
export function binaryOf(input: unknown): Uint8Array | undefined {
  if (ArrayBuffer.isView(input))
    return new Uint8Array(input.buffer, input.byteOffset, input.byteLength);
  const isBuffer = Object.prototype.toString.call(input) === "[object ArrayBuffer]";
  return isBuffer ? new Uint8Array(input as ArrayBuffer) : undefined;
}

/** @internal */
export function bytesOf(input: LevelInput): Uint8Array {
  const text = () => (typeof input === "string" ? input : jsonOf(objectOf(input, "a level")));
  return binaryOf(input) ?? new TextEncoder().encode(text());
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
