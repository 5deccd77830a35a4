/** Passes what the engine tells during a call to the caller whose call is running. */

import { errorFrom, type SlideoutError } from "./error.js";

/** How far a search has come. */
export interface Progress {
  states: number;
  /** Under `slide`, no solution is shorter than this. */
  lower_bound?: number;
}

/** Returning `false` cancels the search. */
export type ProgressListener = (progress: Progress) => unknown;

/** @internal */
export interface Listeners {
  on_progress?: ProgressListener;
  on_warning?: (warning: string) => void;
  on_error?: (error: SlideoutError) => void;
}

let running: Listeners & { thrown?: [unknown] } = {};

/** Holds an error back until the call ends. Thrown through the engine, it would leak memory. */
function tell(listener: () => unknown): unknown {
  try {
    return running.thrown ? undefined : listener();
  } catch (error) {
    running.thrown = [error];
    return undefined;
  }
}

/**
 * The engine calls this, and stops if it returns true.
 * @internal
 */
export function report(states: number, lower_bound?: number): boolean {
  const answer = tell(() => running.on_progress?.({ states, lower_bound }));
  return answer === false || running.thrown !== undefined;
}

/** @internal */
export function warn(warning: string): void {
  tell(() => running.on_warning?.(warning));
}

/**
 * The engine calls this for a broken level of a pack, and goes on if it returns true.
 * @internal
 */
export function skip(failure: string): boolean {
  tell(() => running.on_error?.(errorFrom(failure)));
  return running.on_error !== undefined;
}

/** @internal */
export function listening<T>(listeners: Listeners, run: () => T): T {
  const outer = running;
  const own: typeof running = (running = { ...listeners });
  try {
    const result = run();
    if (own.thrown) throw own.thrown[0];
    return result;
  } finally {
    running = outer;
  }
}
