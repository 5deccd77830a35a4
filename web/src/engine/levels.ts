/** Reads the text of one level, and judges it. This module runs in workers only. */

import * as engine from "slideout";
import type { CheckResult, Level } from "slideout";
import { isJson, parseLevel } from "../level-text";
import type { Reading } from "../state/pack";
import { abilitiesOf, type Abilities } from "./abilities";
import { detailsOf, type FaultDetails } from "./messages";

/** Beyond these a board is too fine to tap, and a hostile link could stall the page. */
const MOST_SIDE = 256;
const MOST_PIECES = 10_000;

export interface Doubt {
  message: string;
  /** How to read the text as the doubt suspects that it was meant. */
  other?: Reading;
}

export interface Read {
  /** Each level that the text holds, as JSON. There should be just one. */
  levels: string[];
  doubts: Doubt[];
  /** The first error. */
  fault?: FaultDetails;
}

/** The level to show for a text. */
export interface Opened extends Omit<Read, "levels"> {
  json: string;
  level: Level;
  picture: string;
  abilities: Abilities;
  /** The number of levels in the text. */
  count: number;
}

/** What the list of a pack says of a level. */
export interface Summary {
  name?: string;
  verdict: CheckResult["verdict"] | "broken" | "empty";
  /** Its depth if it has one, and else the moves of its solution. */
  difficulty?: [figure: "depth" | "moves", value: number];
  /** Whether a shorter solution may exist. */
  isRough?: boolean;
  hasDeadEnds: boolean;
  warnings: number;
}

/** The engine keeps `meta` as it was written, so one level would have many JSON texts. */
const withPlainMeta = (json: string) =>
  json.includes('"meta":') ? JSON.stringify(parseLevel(json)) : json;

export function read(text: string, reading: Reading = {}): Read {
  const result: Read = { levels: [], doubts: [] };
  const asJson: Reading = reading.format === "grid" ? { format: "json" } : {};
  try {
    result.levels = engine
      .toJsonLines(text, {
        // An edited level is JSON, whatever the pack's other levels are.
        ...(isJson(text) ? asJson : reading),
        on_warning: (message, other) => result.doubts.push({ message, other }),
        on_error: (error) => (result.fault ??= detailsOf(error)),
      })
      .map(withPlainMeta);
  } catch (error) {
    if (!(error instanceof engine.SlideoutError)) throw error;
    result.fault = detailsOf(error);
  }
  return result;
}

function tooLarge({ width, height, pieces, deflectors = [] }: Level): FaultDetails | undefined {
  if (Math.max(width, height) <= MOST_SIDE && pieces.length + deflectors.length <= MOST_PIECES)
    return;
  const most = `${MOST_SIDE} × ${MOST_SIDE} cells and ${MOST_PIECES} pieces`;
  return { message: `the page shows at most ${most}; the command line takes larger levels` };
}

/** One level in any format, as the engine writes it. Throws if the page cannot show it. */
export function canonical(text: string): string {
  const fault = tooLarge(engine.readLevel(text));
  if (fault) throw new Error(fault.message);
  return withPlainMeta(engine.toJsonLines(text).join());
}

/** The first level of a text, unless the text has an error or the level is too large. */
function readFirst(text: string, reading?: Reading): Read & { json?: string } {
  const { levels, doubts, ...found } = read(text, reading);
  const [json] = levels;
  const fault = found.fault ?? (json ? tooLarge(JSON.parse(json) as Level) : undefined);
  return { levels, doubts, fault, json: fault ? undefined : json };
}

/** Opens a text. If it has an error, the `fallback` is shown in its place. */
export function open(text: string, reading?: Reading, fallback?: string): Opened {
  const { levels, json: own, ...remarks } = readFirst(text, reading);
  const json = own ?? canonical(fallback ?? text);
  const level = JSON.parse(json) as Level;
  const abilities = abilitiesOf(level.rule);
  return { ...remarks, json, level, abilities, count: levels.length, picture: engine.render(json) };
}

export function thumbnail(text: string, reading: Reading): string | undefined {
  const { json } = readFirst(text, reading);
  return json && engine.render(json);
}

/** Checks a level within a short time: for a shortest solution first, and then for any. */
export function summarize(text: string, reading: Reading): Summary {
  const { json, doubts } = readFirst(text, reading);
  if (json === undefined) return { verdict: "broken", hasDeadEnds: false, warnings: 0 };
  const level = JSON.parse(json) as Level;
  if (level.pieces.length === 0) {
    return { name: level.name?.toString(), verdict: "empty", hasDeadEnds: false, warnings: 0 };
  }
  let result = engine.check(json, { timeout_ms: 300 });
  if (result.verdict === "unknown") result = engine.check(json, { any: true, timeout_ms: 2000 });
  const { name, verdict, depth, length, dead_ends, warnings } = result;
  const summary = { name: name ?? undefined, verdict, hasDeadEnds: dead_ends === true };
  const difficulty: Summary["difficulty"] =
    length === null ? undefined : typeof depth === "number" ? ["depth", depth] : ["moves", length];
  return {
    ...summary,
    difficulty,
    isRough: result.optimal === false,
    warnings: warnings.length + doubts.length,
  };
}
