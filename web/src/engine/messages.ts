/** What passes between the page and its workers. */

import type { Progress, SlideoutError } from "slideout";
import type { Calls } from "./calls";

export interface Request {
  name: keyof Calls;
  args: unknown[];
}

export type Reply = { value: unknown } | { fault: FaultDetails } | { progress: Progress };

export type FaultDetails = Pick<SlideoutError, "message"> &
  Partial<Pick<SlideoutError, "line" | "column" | "excerpt">>;

export function detailsOf({ message, line, column, excerpt }: FaultDetails): FaultDetails {
  return { message, line, column, excerpt };
}

/** An error from a worker. Its position travels apart, since cloning an error drops it. */
export class Fault extends Error {
  constructor(readonly details: FaultDetails) {
    super(details.message);
  }
}
