/** What `check` finds in the level, kept up to date as it is edited. */

import type { CheckResult, Mend } from "slideout";
import { box, count, element, listFigures, say } from "../dom";
import { Search } from "../engine/search";
import { report, type Session } from "../session";

/** A stroke changes the level faster than this, and only its last state needs checking. */
const DELAY_MS = 80;
const MOST_WARNINGS = 4;

const percent = (share: number | null | undefined) =>
  typeof share === "number" ? `${Math.round(share * 100)}%` : undefined;

export class Verdict {
  readonly #session: Session;
  readonly #onMend: (mend: Mend) => void;
  readonly #line = box("verdict");
  readonly #search = new Search(box("edit-search"), () => {
    say(this.#line, "Search cancelled, so the verdict is unknown.", "unsure");
  });
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(session: Session, onMend: (mend: Mend) => void) {
    this.#session = session;
    this.#onMend = onMend;
  }

  update(): void {
    this.stop();
    say(this.#line, "Checking…", "busy");
    this.#markStale(true);
    this.#timer = setTimeout(() => {
      const checking = this.#search.run("check", this.#session.opened.json);
      checking.then((result) => this.#show(result)).catch(report);
    }, DELAY_MS);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#search.cancel();
  }

  /** Findings about an earlier level stay in place, so that the page does not jump, but are inert. */
  #markStale(stale: boolean): void {
    for (const part of ["difficulty", "remarks", "mends"].map(box)) {
      part.classList.toggle("stale", stale);
      part.inert = stale;
    }
  }

  #show(result: CheckResult): void {
    this.#markStale(false);
    if (result.pieces === 0) say(this.#line, "The board is empty. Paint something on it.");
    else if (result.verdict === "solved") {
      say(this.#line, `Solvable in ${count(result.length, "move")}.`, "good");
    } else if (result.verdict === "unknown")
      say(this.#line, `Unknown: ${result.reason}.`, "unsure");
    else {
      say(this.#line, `Unsolvable: ${result.reason}.`, "bad");
      if ("ring" in result.proof) this.#session.board.marks.jam(result.proof.ring);
    }

    listFigures(box("difficulty"), {
      Depth: result.depth?.toString(),
      "Free at start": result.free_at_start?.toString(),
      "Free on average": result.mean_free?.toFixed(1),
      "Forced moves": percent(result.forced_share),
      Fill: percent(result.fill),
      "Dead ends": result.verdict === "solved" ? deadEnds(result.dead_ends) : undefined,
    });
    box("remarks").replaceChildren(...remarksOn(result).map((text) => element("li", {}, text)));

    const mends = (result.mends ?? []).map((mend) =>
      element("button", { onclick: () => this.#onMend(mend) }, mend.message),
    );
    const lead = element("p", { className: "quiet" }, "Any one of these mends it:");
    box("mends").replaceChildren(...(mends.length > 0 ? [lead, ...mends] : []));
  }
}

function deadEnds(found: boolean | null | undefined): string | undefined {
  if (found === undefined) return undefined;
  if (found === null) return "undecided";
  return found ? "yes" : "none";
}

function remarksOn({ warnings, dead_end }: CheckResult): string[] {
  const remarks = warnings.slice(0, MOST_WARNINGS).map(({ message }) => `Warning: ${message}.`);
  if (warnings.length > MOST_WARNINGS) remarks.push(`${count(warnings.length, "warning")} in all.`);
  if (dead_end) remarks.push(`This order loses: ${dead_end.map(({ piece }) => piece).join(" ")}`);
  return remarks;
}
