/** The solution player: a slider over the moves that remain, which can also run by itself. */

import type { Move } from "slideout";
import { box, button, input, setUsable } from "../dom";

const LONGEST_PAUSE_MS = 600;
const SHORTEST_PAUSE_MS = 90;
/** A long solution runs faster, to be over in about this time. */
const WHOLE_RUN_MS = 25_000;

export const areSame = (a: Move[], b: Move[]) => JSON.stringify(a) === JSON.stringify(b);

export class Player {
  readonly #slider = input("scrub");
  readonly #seek: (moves: Move[]) => void;
  /** The play from which the solution starts. */
  #before: Move[] = [];
  /** The play from the start of the level to its win. */
  #whole: Move[] = [];
  /** The number of moves of the solution. Its first may continue the last one before it. */
  #length = 0;
  #timer: ReturnType<typeof setInterval> | undefined;

  /** `seek` is given the whole play, from the start of the level. */
  constructor(seek: (moves: Move[]) => void) {
    this.#seek = seek;
    this.#slider.addEventListener("input", () => this.#step(0));
    button("step-back", () => this.#step(-1));
    button("step-on", () => this.#step(1));
    button("run", () => (this.#timer === undefined ? this.#run() : this.#pause()));
  }

  open(before: Move[], whole: Move[], length: number): void {
    [this.#before, this.#whole, this.#length] = [before, whole, length];
    this.#slider.max = String(length);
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
    const isStart = areSame(moves, this.#before);
    const place = isStart ? 0 : moves.length - this.#whole.length + this.#length;
    const own = areSame(moves, this.#playUpTo(place));
    if (place < 0 || !own) return this.close();
    this.#pause();
    this.#point(place);
  }

  #playUpTo(place: number): Move[] {
    const end = Math.max(0, this.#whole.length - this.#length + place);
    return place === 0 ? this.#before : this.#whole.slice(0, end);
  }

  #point(place: number): void {
    const text = `${place} of ${this.#length}`;
    this.#slider.valueAsNumber = place;
    this.#slider.ariaValueText = box("scrub-place").textContent = text;
    setUsable("step-back", place > 0);
    setUsable("step-on", place < this.#length);
  }

  #goTo(place: number): void {
    this.#point(Math.max(0, Math.min(place, this.#length)));
    this.#seek(this.#playUpTo(this.#slider.valueAsNumber));
  }

  #step(by: number): void {
    this.#pause();
    this.#goTo(this.#slider.valueAsNumber + by);
  }

  #run(): void {
    const length = this.#length;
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
