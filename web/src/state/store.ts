/**
 * Holds the state, and keeps the browser's history in step with it: the address holds a link, and
 * the entry behind the address holds the whole state, since a large pack fits into no link.
 */

import { layOut } from "../level-text";
import { writeLink } from "./link";
import { toStored, type State, type Stored } from "./state";

/** Safari allows 100 changes of address in 30 seconds. */
const WRITE_INTERVAL_MS = 350;
const KEPT_KEY = "slideout:state";
/** A longer pack would make a link that is too long to pass on. */
const MOST_LINKED_CHARACTERS = 256 << 10;

export interface Link {
  address: string;
  /** What it holds of the pack. */
  holds: "all" | "level" | "nothing";
}

type Write = "replaceState" | "pushState";

export class Store {
  /** Is called if the browser keeps the pack in neither the address nor its history. */
  onUnkept: () => void = () => undefined;
  #state: State;
  /** The state as it came from the address need not be kept twice. */
  #isChanged = false;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #writing: Promise<unknown> = Promise.resolve();

  constructor(state: State) {
    this.#state = state;
    addEventListener("pagehide", () => this.#keep());
  }

  get state(): Readonly<State> {
    return this.#state;
  }

  update(change: Partial<State>): void {
    this.#state = { ...this.#state, ...change };
    this.#isChanged = true;
    this.#timer ??= setTimeout(() => void this.write(), WRITE_INTERVAL_MS);
  }

  /** Starts a new page of the history, so that Back returns to the present state. */
  turnPage(): void {
    void this.write();
    void this.write("pushState");
  }

  /** Writes the history now, if the browser allows it, and returns a link to the state. */
  write(how: Write = "replaceState"): Promise<Link> {
    this.forgetPending();
    const state = this.#state;
    const written = this.#writing.then(async () => {
      const from = location.hash;
      const link = await linkTo(state);
      // Someone who went to another address meanwhile must not be pulled back.
      if (location.hash === from) this.#enter(how, state, link);
      return link;
    });
    this.#writing = written.catch(() => undefined);
    return written;
  }

  /** Drops a write that is still to come, since the address is no longer this state's. */
  forgetPending(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  #enter(how: Write, state: State, { address, holds }: Link): void {
    try {
      history[how](holds === "all" ? null : state, "", address);
    } catch {
      // Too many writes, or too large a one. The next change tries again.
      if (holds !== "all") this.onUnkept();
    }
  }

  /** Packing takes a moment that a closing page does not get, so the tab's storage bridges it. */
  #keep(): void {
    if (!this.#isChanged) return;
    try {
      sessionStorage.setItem(KEPT_KEY, JSON.stringify([location.hash, this.#state]));
    } catch {
      // Storage is full or forbidden; the history still holds all but the last moment.
    }
  }
}

async function linkTo({ pack, current, ...rest }: State): Promise<Link> {
  const page = location.href.replace(/#.*/s, "");
  const isJustTheLevel =
    !pack.file && pack.texts.length === 1 && pack.texts[0] === layOut(rest.level);
  const length = pack.texts.reduce((sum, text) => sum + text.length, 0);
  const isLinked = !isJustTheLevel && length <= MOST_LINKED_CHARACTERS;
  const fragment = await writeLink(isLinked ? { ...rest, pack, current } : { ...rest, current: 0 });
  if (fragment === undefined) return { address: page, holds: "nothing" };
  return { address: page + fragment, holds: isLinked || isJustTheLevel ? "all" : "level" };
}

/** The state with which this tab was left, if it has been reloaded or has come back to it. */
export function takeKeptState(): Stored | undefined {
  try {
    const [hash, data] = JSON.parse(sessionStorage.getItem(KEPT_KEY) ?? "[]") as unknown[];
    sessionStorage.removeItem(KEPT_KEY);
    // A reload may have fixed its address before the last one was written.
    const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
    return visit?.type === "reload" || hash === location.hash ? toStored(data) : undefined;
  } catch {
    return undefined;
  }
}
