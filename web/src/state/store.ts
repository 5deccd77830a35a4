/** Holds the state and keeps the address in step with it. */

import { writeLink } from "./link";
import { toState, type State } from "./state";

/** Safari allows 100 changes of address in 30 seconds. */
const WRITE_INTERVAL_MS = 350;
const KEPT_KEY = "slideout:state";

export class Store {
  #state: State;
  /** The state as it came from the address, which need not be kept twice. */
  #loaded: State;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #writing = Promise.resolve(true);

  constructor(state: State) {
    this.#state = this.#loaded = state;
    addEventListener("pagehide", () => this.#keep());
  }

  get state(): Readonly<State> {
    return this.#state;
  }

  update(change: Partial<State>): void {
    this.#state = { ...this.#state, ...change };
    this.#timer ??= setTimeout(() => void this.write(), WRITE_INTERVAL_MS);
  }

  /** Changes the state as a new page of the history, so that Back returns to the present one. */
  navigate(change: Partial<State>): void {
    void this.write();
    this.#state = { ...this.#state, ...change };
    void this.write("pushState");
  }

  /** Takes over the state of an address that the browser has moved to. */
  adopt(state: State): void {
    this.#state = this.#loaded = state;
  }

  /** Writes the address now. False if the state is too large for one. */
  write(how: "replaceState" | "pushState" = "replaceState"): Promise<boolean> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const state = this.#state;
    this.#writing = this.#writing.then(async () => {
      const from = location.hash;
      const link = await writeLink(state);
      // Someone who went to another address meanwhile must not be pulled back.
      if (location.hash !== from) return false;
      history[how](null, "", link ?? location.pathname + location.search);
      return link !== undefined;
    });
    return this.#writing;
  }

  /** Drops a write that is still to come, since the address is no longer this state's. */
  forgetPending(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** Packing takes a moment that a closing page does not get, so the tab's storage bridges it. */
  #keep(): void {
    if (this.#state === this.#loaded) return;
    try {
      sessionStorage.setItem(KEPT_KEY, JSON.stringify([location.hash, this.#state]));
    } catch {
      // Storage is full or forbidden; the address still holds all but the last moment.
    }
  }
}

/** The state with which this tab was left, if it has been reloaded or has come back to it. */
export function takeKeptState(): State | undefined {
  try {
    const [hash, data] = JSON.parse(sessionStorage.getItem(KEPT_KEY) ?? "[]") as unknown[];
    sessionStorage.removeItem(KEPT_KEY);
    // A reload may have fixed its address before the last one was written.
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    return visit?.type === "reload" || hash === location.hash ? toState(data) : undefined;
  } catch {
    return undefined;
  }
}
