/** The gallery: a picture of each puzzle, which opens it. */

import { box, element, prefersStillness } from "../dom";
import { report, type Session } from "../session";
import { PUZZLES } from "./puzzles";

export class Gallery {
  readonly #session: Session;
  readonly #entries: { json: string; button: HTMLButtonElement }[] = [];

  constructor(session: Session) {
    this.#session = session;
    this.#fill().catch(report);
  }

  /** Marks the puzzle that is being played. */
  show(): void {
    for (const { json, button } of this.#entries) {
      button.ariaCurrent = String(json === this.#session.opened.json);
    }
  }

  openNext(): void {
    const place = this.#entries.findIndex(({ json }) => json === this.#session.opened.json);
    this.#entries[(place + 1) % this.#entries.length]?.button.click();
  }

  async #fill(): Promise<void> {
    for (const { kind, text } of PUZZLES) {
      const { json, level, picture } = await this.#session.engine.call("open", text);
      const src = URL.createObjectURL(new Blob([picture], { type: "image/svg+xml" }));
      const image = element("img", { src, alt: "" });
      const button = element("button", {}, image, level.name ?? "", element("small", {}, kind));
      button.addEventListener("click", () => this.#open(json));
      box("gallery").append(element("li", {}, button));
      this.#entries.push({ json, button });
      this.show();
    }
  }

  #open(json: string): void {
    this.#session.enqueue(async () => {
      await this.#session.replaceLevel(json);
      this.#session.board.element.focus({ preventScroll: true });
      scrollTo({ top: 0, behavior: prefersStillness() ? "instant" : "smooth" });
    });
  }
}
