/** The steps that can be undone and redone. Each is kept as the whole value that stood before it. */

const MOST_STEPS = 1000;

export class History<T> {
  #past: T[] = [];
  #future: T[] = [];
  /** The last step, while changes from the same cause still go into it. */
  #open: { cause: object; before: T } | undefined;

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Whether the last change had this cause, such as one stroke or one spell of typing. */
  isOpen(cause: object): boolean {
    return this.#open?.cause === cause;
  }

  /** What a change starts from: the present, or what stood before the step that it continues. */
  startFor(present: T, cause?: object): T {
    return this.#open && this.#open.cause === cause ? this.#open.before : present;
  }

  /** Notes a change from what `startFor` gave. If it changes nothing, it is no step. */
  record(before: T, after: T, cause?: object): void {
    if (this.#past.at(-1) === before) this.#past.pop();
    if (after !== before) {
      this.#past = [...this.#past.slice(1 - MOST_STEPS), before];
      this.#future = [];
    }
    this.#open = cause && { cause, before };
  }

  /** Makes the next change a step of its own. */
  close(): void {
    this.#open = undefined;
  }

  undo(present: T): T | undefined {
    return this.#travel(this.#past, this.#future, present);
  }

  redo(present: T): T | undefined {
    return this.#travel(this.#future, this.#past, present);
  }

  #travel(from: T[], to: T[], present: T): T | undefined {
    this.close();
    if (from.length > 0) to.push(present);
    return from.pop();
  }
}
