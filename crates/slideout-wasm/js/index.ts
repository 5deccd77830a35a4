/** Blocks that move on a grid: solve, check, generate and draw them. */

import * as wasm from "../wasm/slideout.js";
import { binaryOf, bytesOf, call, callWith, invalid, jsonOf, objectOf, textOf } from "./engine.js";
import { KEYS } from "./keys.js";
import type * as options from "./options.js";
import type * as types from "./types.js";
import type { Level, LevelInput } from "./types.js";

export { init } from "./engine.js";
export { SlideoutError, type ErrorKind } from "./error.js";
export { Game } from "./game.js";
export type * from "./options.js";
export type { Progress, ProgressListener } from "./listeners.js";
export type * from "./types.js";

type LevelCall = (level: Uint8Array, settings: string) => string;

const text = (run: LevelCall, level: LevelInput, options: object, keys: string[]) =>
  callWith(options, keys, (settings) => run(bytesOf(level), settings));

const value = (run: LevelCall, level: LevelInput, options: object, keys: string[]): unknown =>
  JSON.parse(text(run, level, options, keys));

/** Checks one level, and returns it in JSON's form. */
export function readLevel(level: LevelInput, options: options.ReadOptions = {}): Level {
  return value(wasm.read_level, level, options, KEYS.read) as Level;
}

/** The levels of a pack. Without `on_error`, the first broken one throws. */
export function readLevels(pack: LevelInput | Level[], options: options.PackOptions = {}): Level[] {
  return toJsonLines(pack, options).map((line) => JSON.parse(line) as Level);
}

/** Each level of a pack as one line of JSON, with the numbers of its `meta` digit for digit. */
export function toJsonLines(
  pack: LevelInput | Level[],
  options: options.PackOptions = {},
): string[] {
  const bytes = bytesOf(Array.isArray(pack) ? jsonOf(pack) : pack);
  return callWith(options, KEYS.pack, (settings) => wasm.read_levels(bytes, settings));
}

/** A whole solution, a proof that there is none, or `unknown` if the budget ran out. */
export function solve(level: LevelInput, options: options.SolveOptions = {}): types.SolveResult {
  return value(wasm.solve, level, options, KEYS.solve) as types.SolveResult;
}

/** A safe hint: if the level can be won, it still can after this move. */
export function next(level: LevelInput, options: options.SolveOptions = {}): types.NextResult {
  return value(wasm.next, level, options, KEYS.solve) as types.NextResult;
}

/** The verdict, the difficulty, dead ends, likely mistakes and mends. */
export function check(level: LevelInput, options: options.SolveOptions = {}): types.CheckResult {
  return value(wasm.check, level, options, KEYS.solve) as types.CheckResult;
}

/** Replays moves by the plain rules. As text they may be `2 1 0`, `A+2 B-1` or what `solve` prints. */
export function verify(
  level: LevelInput,
  moves: types.Move[] | string,
  options: options.VerifyOptions = {},
): types.VerifyResult {
  const written = typeof moves === "string" ? moves : jsonOf({ moves });
  const run: LevelCall = (bytes, settings) => wasm.verify(bytes, written, settings);
  return value(run, level, options, KEYS.verify) as types.VerifyResult;
}

/** A copy of the level with one of the mends that `check` suggests. */
export function applyMend(
  level: LevelInput,
  mend: Omit<types.Mend, "message">,
  options: options.ReadOptions = {},
): Level {
  const run: LevelCall = (bytes, settings) => wasm.mend(bytes, jsonOf(mend), settings);
  return value(run, level, options, KEYS.read) as Level;
}

/** New levels, the same for a seed as the command line's. Throws if the request cannot be met. */
export function generate(request: options.GenerateRequest): Level[] {
  const seed = objectOf(request, "a request").seed ?? Math.floor(Math.random() * 2 ** 32);
  if (typeof seed === "number" && seed > Number.MAX_SAFE_INTEGER) {
    invalid("a number this large has lost digits; pass the seed as a bigint or a string");
  }
  const lines = call(() => wasm.generate(jsonOf({ ...request, seed })));
  return lines.map((line) => JSON.parse(line) as Level);
}

/** A level as an SVG document. */
export function render(level: LevelInput, options: options.RenderOptions = {}): string {
  return text(wasm.render, level, options, KEYS.render);
}

const routeOf = (moves: unknown) => binaryOf(moves) ?? textOf(moves, "a route");

/** Where a string of moves ends, and with `trace` what it passes on its way. */
export function route(
  moves: string | types.Bytes,
  options: options.RouteOptions = {},
): types.RouteResult {
  // Counts have 63 bits, and JSON.parse would round them.
  const json = text(wasm.route, routeOf(moves), options, KEYS.route).replace(
    /(?<=[:,[])-?\d{16,}/g,
    '"$&"',
  );
  return JSON.parse(json, (_key, part: unknown) => {
    if (typeof part !== "string" || !/^-?\d+$/.test(part)) return part;
    return Number.isSafeInteger(Number(part)) ? Number(part) : BigInt(part);
  }) as types.RouteResult;
}

/** A route as an SVG document, with its start, its end and its first revisit. */
export function renderRoute(
  moves: string | types.Bytes,
  options: options.RenderRouteOptions = {},
): string {
  return text(wasm.render_route, routeOf(moves), options, KEYS.renderRoute);
}
