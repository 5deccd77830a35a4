/** The solution player: a slider over the moves that remain, which can also run by itself. */

import type { Move } from "slideout";
import { box, button, input, setUsable } from "../dom";

const LONGEST_PAUSE_MS = 600;
const SHORTEST_PAUSE_MS = 90;
/** A long solution runs faster, to be over in about this time. */
const WHOLE_RUN_MS = 25_000;

export class Player {
  readonly #slider = input("scrub");
  readonly #seek: (moves: Move[]) => void;
  /** The play from which the solution starts. */
  #before: Move[] = [];
  #solution: Move[] = [];
  #timer: ReturnType<typeof setInterval> | undefined;

  /** `seek` is given the whole play, from the start of the level. */
  constructor(seek: (moves: Move[]) => void) {
    this.#seek = seek;
    this.#slider.addEventListener("input", () => this.#step(0));
    button("step-back", () => this.#step(-1));
    button("step-on", () => this.#step(1));
    button("run", () => (this.#timer === undefined ? this.#run() : this.#pause()));
  }

  open(before: Move[], solution: Move[]): void {
    [this.#before, this.#solution] = [before, solution];
    this.#slider.max = String(solution.length);
    this.#pause();
    this.#point(0);
    box("player").hidden = false;
  }

  close(): void {
    this.#pause();
    box("player").hidden = true;
  }

  /** Follows a play that was changed by other means, and closes if it has left the solution. */
  follow(moves: Move[]): void {
    const place = moves.length - this.#before.length;
    const own = JSON.stringify(moves) === JSON.stringify(this.#playUpTo(place));
    if (place < 0 || !own) return this.close();
    this.#pause();
    this.#point(place);
  }

  #playUpTo(place: number): Move[] {
    return [...this.#before, ...this.#solution.slice(0, place)];
  }

  #point(place: number): void {
    const text = `${place} of ${this.#solution.length}`;
    this.#slider.valueAsNumber = place;
    this.#slider.ariaValueText = box("scrub-place").textContent = text;
    setUsable("step-back", place > 0);
    setUsable("step-on", place < this.#solution.length);
  }

  #goTo(place: number): void {
    this.#point(Math.max(0, Math.min(place, this.#solution.length)));
    this.#seek(this.#playUpTo(this.#slider.valueAsNumber));
  }

  #step(by: number): void {
    this.#pause();
    this.#goTo(this.#slider.valueAsNumber + by);
  }

  #run(): void {
    const length = this.#solution.length;
    const advance = () => {
      this.#goTo(this.#slider.valueAsNumber + 1);
      if (this.#slider.valueAsNumber === length) this.#pause();
    };
    const pause = Math.min(LONGEST_PAUSE_MS, Math.max(SHORTEST_PAUSE_MS, WHOLE_RUN_MS / length));
    this.#timer = setInterval(advance, pause);
    box("run").textContent = "Pause";
    if (this.#slider.valueAsNumber === length) this.#goTo(0);
    else advance();
  }

  #pause(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    box("run").textContent = "Play";
  }
}
