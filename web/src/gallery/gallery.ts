/** The gallery: a picture of each puzzle, which opens it. */

import { box, element, pictureAddress } from "../dom";
import { layOut } from "../level-text";
import { report } from "../notice";
import type { Session } from "../session";
import { packOf } from "../state/pack";
import { PUZZLES } from "./puzzles";

export class Gallery {
  readonly #session: Session;
  readonly #entries: { json: string; button: HTMLButtonElement }[] = [];

  #isFilled = false;

  constructor(session: Session) {
    this.#session = session;
  }

  /** Marks the puzzle that is being played. The pictures are drawn when they are first shown. */
  show(): void {
    if (!this.#isFilled) this.#fill().catch(report);
    this.#isFilled = true;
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
      const image = element("img", { src: pictureAddress(picture), alt: "", loading: "lazy" });
      const button = element("button", {}, image, level.name ?? "", element("small", {}, kind));
      button.addEventListener("click", () => this.#open(json));
      box("gallery").append(element("li", {}, button));
      this.#entries.push({ json, button });
      this.show();
    }
  }

  #open(json: string): void {
    this.#session.act(async () => {
      await this.#session.replace(packOf(layOut(json)));
      this.#session.board.element.focus({ preventScroll: true });
    });
  }
}
