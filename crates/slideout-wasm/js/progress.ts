/** Passes a search's progress to the caller whose call is running. */

/** How far a search has come. */
export interface Progress {
  states: number;
  /** No solution is shorter than this. It is absent where all solutions have the same length. */
  lower_bound?: number;
  /** The length of the shortest solution found so far. */
  upper_bound?: number;
}

/** Returning `false` cancels the search. */
export type ProgressListener = (progress: Progress) => unknown;

let running: { listener?: ProgressListener; thrown?: [unknown] } = {};

/**
 * The engine calls this, and stops if it returns true.
 * @internal
 */
export function report(states: number, lower_bound?: number, upper_bound?: number): boolean {
  try {
    return (
      running.thrown !== undefined ||
      running.listener?.({ states, lower_bound, upper_bound }) === false
    );
  } catch (error) {
    // Thrown through the engine, the error would leak memory. So it waits until the call ends.
    running.thrown = [error];
    return true;
  }
}

/** @internal */
export function reportingTo<T>(listener: ProgressListener | undefined, run: () => T): T {
  const outer = running;
  const own: typeof running = (running = { listener });
  try {
    const result = run();
    if (own.thrown) throw own.thrown[0];
    return result;
  } finally {
    running = outer;
  }
}
