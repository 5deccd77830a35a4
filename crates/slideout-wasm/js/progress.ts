/** Passes the engine's progress reports to the caller whose search is running. */

/** How far a search has come. */
export interface Progress {
  states: number;
  /** Under `slide`, no solution is shorter than this. */
  lower_bound?: number;
}

/** Returning `false` cancels the search. */
export type ProgressListener = (progress: Progress) => unknown;

let running: { listener?: ProgressListener; thrown?: [unknown] } = {};

/**
 * The engine calls this, and stops if it returns true.
 * @internal
 */
export function report(states: number, lower_bound?: number): boolean {
  try {
    return running.listener?.({ states, lower_bound }) === false;
  } catch (error) {
    // Thrown through the engine, it would leak all that the search holds.
    running.thrown = [error];
    return true;
  }
}

/** @internal */
export function listening<T>(listener: ProgressListener | undefined, search: () => T): T {
  const outer = running;
  const own: typeof running = (running = { listener });
  try {
    const result = search();
    if (own.thrown) throw own.thrown[0];
    return result;
  } finally {
    running = outer;
  }
}
