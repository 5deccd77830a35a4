/** The Generate view: a form that becomes a request to the generator. */

import type { GenerateRequest, Kind, Range } from "slideout";
import { box, button, byId, input, messageOf, say, select } from "./dom";
import { Cancelled } from "./engine/remote";
import { Search } from "./engine/search";
import type { Session, View } from "./session";

type Numbers = Record<"new-width" | "new-height" | "least" | "most" | "fill", number | "">;

/** A request of each kind that is met at once. */
const PRESETS: Record<Kind, Numbers> = {
  arrows: { "new-width": 12, "new-height": 12, least: 8, most: 12, fill: 90 },
  blocks: { "new-width": 9, "new-height": 9, least: 5, most: 8, fill: 75 },
  "rush-hour": { "new-width": 6, "new-height": 6, least: 12, most: 18, fill: "" },
  klotski: { "new-width": 4, "new-height": 5, least: 20, most: 40, fill: "" },
};

const kind = () => select("kind").value as Kind;
const slides = () => kind() === "rush-hour" || kind() === "klotski";

export class GenerateView implements View {
  readonly #session: Session;
  readonly #status = box("generate-status");
  readonly #search = new Search(box("generate-search"), () => say(this.#status, "Cancelled."));

  constructor(session: Session) {
    this.#session = session;
    select("kind").addEventListener("input", () => {
      for (const [id, value] of Object.entries(PRESETS[kind()])) input(id).value = String(value);
      this.#label();
    });
    byId("generate", HTMLFormElement).addEventListener("submit", (event) => {
      event.preventDefault();
      void this.#generate();
    });
    button("generate-play", () => session.enqueue(() => session.showView("play")));
  }

  show(): void {
    this.#label();
    say(this.#status, "");
  }

  hide(): void {
    this.#search.cancel();
  }

  #label(): void {
    box("fill-row").hidden = slides();
    box("range-name").textContent = slides() ? "Moves" : "Depth";
    box("range-help").textContent = slides()
      ? "The length of the shortest solution."
      : "Depth is the number of rounds needed if each round removes every free piece.";
  }

  async #generate(): Promise<void> {
    say(this.#status, "Generating…", "busy");
    const request = readForm();
    try {
      const json = await this.#search.run("generate", request);
      this.#session.enqueue(async () => {
        await this.#session.replaceLevel(json);
        say(this.#status, `Made from seed ${request.seed}, and solved to be sure.`, "good");
        this.#session.board.element.scrollIntoView({ block: "nearest" });
      });
    } catch (error) {
      if (!(error instanceof Cancelled)) say(this.#status, messageOf(error), "bad");
    }
  }
}

function readForm(): GenerateRequest & { seed: string } {
  const number = (id: keyof Numbers) => input(id).valueAsNumber;
  const range: Range = [number("least"), number("most")];
  const fill = input("fill").value === "" ? undefined : number("fill") / 100;
  return {
    kind: kind(),
    size: [number("new-width"), number("new-height")],
    seed: input("seed").value || String(Math.floor(Math.random() * 1e6)),
    ...(slides() ? { length: range } : { depth: range, fill }),
  };
}
