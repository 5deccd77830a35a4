/** The Generate view: a form that becomes a request to the generator, and then a pack. */

import { box, button, byId, count, input, messageOf, say } from "../dom";
import { Cancelled } from "../engine/messages";
import { Search } from "../engine/search";
import { layOut } from "../level-text";
import type { Session, View } from "../session";
import { Form } from "./form";

export class GenerateView implements View {
  readonly #session: Session;
  readonly #form = new Form();
  readonly #status = box("generate-status");
  readonly #search = new Search(box("generate-search"), () => say(this.#status, "Cancelled."));

  constructor(session: Session) {
    this.#session = session;
    const form = byId("generate", HTMLFormElement);
    form.addEventListener("input", () => this.#showForm(input("seed").value));
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#generate();
    });
    // A field that the browser refuses must be in sight for it to say why.
    box("more-options").addEventListener(
      "invalid",
      () => box("more").toggleAttribute("open", true),
      true,
    );
    button("generate-play", () => session.act(() => session.showView("play")));
  }

  show(): void {
    this.#showForm(input("seed").value);
    say(this.#status, "");
  }

  hide(): void {
    this.#search.cancel();
  }

  #showForm(seed: string): void {
    this.#form.show();
    box("command-line").textContent = this.#form.commandLine(seed);
  }

  async #generate(): Promise<void> {
    say(this.#status, "Generating…", "busy");
    const seed = input("seed").value || String(Math.floor(Math.random() * 1e6));
    this.#showForm(seed);
    try {
      const levels = await this.#search.run("generate", this.#form.request(seed));
      this.#session.act(async () => {
        await this.#session.replace({ texts: levels.map(layOut), reading: {} });
        this.#showForm(seed);
        say(
          this.#status,
          `Made ${count(levels.length, "level")} from seed ${seed}, and solved to be sure.`,
          "good",
        );
      });
    } catch (error) {
      if (!(error instanceof Cancelled)) say(this.#status, messageOf(error), "bad");
    }
  }
}
