/** Draws and checks the levels of a pack one by one, in a worker of its own. */

import { pictureAddress } from "../dom";
import type { Summary } from "../engine/levels";
import { Remote } from "../engine/remote";
import { report } from "../notice";
import type { Pack, Reading } from "../state/pack";

export class Survey {
  /** By the text of each level, so that moving a level or undoing an edit costs no new check. */
  readonly summaries = new Map<string, Summary>();
  /** The addresses of the pictures of the levels that are in sight. A broken level has none. */
  readonly thumbnails = new Map<string, string | undefined>();
  readonly #remote = new Remote();
  readonly #onNews: () => void;
  #reading: Reading = {};
  #inSight: string[] = [];
  /** The levels that may still need a check, the next one last. */
  #waiting: string[] = [];
  #isRunning = false;

  constructor(onNews: () => void) {
    this.#onNews = onNews;
  }

  /** Goes on with this pack, the levels that are in sight first. */
  follow({ texts, reading }: Pack, inSight: string[]): void {
    const isReread = JSON.stringify(reading) !== JSON.stringify(this.#reading);
    if (isReread) this.summaries.clear();
    for (const [text, address] of this.thumbnails) {
      if (!isReread && inSight.includes(text)) continue;
      if (address) URL.revokeObjectURL(address);
      this.thumbnails.delete(text);
    }
    [this.#reading, this.#inSight] = [reading, inSight];
    this.#waiting = [...inSight, ...texts].filter((text) => !this.summaries.has(text)).reverse();
    if (!this.#isRunning) this.#run().catch(report);
  }

  pause(): void {
    [this.#inSight, this.#waiting] = [[], []];
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    try {
      while (await this.#step()) this.#onNews();
    } finally {
      this.#isRunning = false;
    }
  }

  /** Does the most urgent thing. False if nothing is left. */
  async #step(): Promise<boolean> {
    const reading = this.#reading;
    const undrawn = this.#inSight.find((text) => !this.thumbnails.has(text));
    const text = undrawn ?? this.#waiting.pop();
    if (text === undefined) return false;
    // An answer for a reading that has been given up meanwhile is dropped.
    const isCurrent = () => JSON.stringify(reading) === JSON.stringify(this.#reading);
    if (undrawn !== undefined) {
      const svg = await this.#remote.call("thumbnail", text, reading);
      if (isCurrent()) this.thumbnails.set(text, svg && pictureAddress(svg));
    } else if (!this.summaries.has(text)) {
      const summary = await this.#remote.call("summarize", text, reading);
      if (isCurrent()) this.summaries.set(text, summary);
    }
    return true;
  }
}
