/** The Play view. The play is a list of moves in the state; the engine turns it into a position. */

import type { Move, Refusal, Rule } from "slideout";
import { pieceAt, cellOf, WORD, type Point } from "../board/cells";
import { box, button, count, listFigures, onShortcut, say, setUsable, type Tone } from "../dom";
import type { Position } from "../engine/calls";
import { Remote } from "../engine/remote";
import { Search } from "../engine/search";
import { Gallery } from "../gallery/gallery";
import { report, type Session, type View } from "../session";
import { drag, flick, type Table } from "./moving";
import { Player } from "./player";

const GOAL: Record<Rule, string> = {
  exit: "Clear the board: tap a piece whose way out is free.",
  slide: 'Drag pieces to fill each dashed target. One marked "out" must leave.',
};
const HOW: Record<Rule, string> = {
  exit: "A piece leaves in one go, or not at all. Swipe it to choose among its directions.",
  slide: "A piece may stop anywhere. A tap nudges it towards the side that you tap.",
};
const LOST = "This position can no longer be won. Undo, or restart.";
/** Quick play is not held up by a search after every move. */
const WATCH_DELAY_MS = 120;

export class PlayView implements View, Table {
  readonly #session: Session;
  readonly #gallery: Gallery;
  readonly #player = new Player((moves) => this.#seek(moves));
  readonly #search = new Search(box("play-search"), () => this.#say("Search cancelled.", "unsure"));
  /** Finds out, unasked, whether the position is lost. */
  readonly #watch = new Remote();
  #watchTimer: ReturnType<typeof setTimeout> | undefined;
  #searching: "hint" | "solve" | undefined;
  #hint: Move | undefined;
  #lost = false;
  #sought: Move[] | undefined;

  constructor(session: Session) {
    this.#session = session;
    this.#gallery = new Gallery(session);
    button("undo", () => this.#rewind(-1));
    button("restart", () => this.#rewind(0));
    button("hint", () => this.#ask("hint"));
    button("solve", () => this.#ask("solve"));
    button("next-puzzle", () => this.#gallery.openNext());
    onShortcut("z", () => {
      if (session.view === this) this.#rewind(-1);
    });
    onShortcut("h", () => {
      if (session.view === this) this.#ask("hint");
    });
  }

  async show(): Promise<void> {
    box("how").textContent = HOW[this.#rule];
    this.#gallery.show();
    await this.#goTo(this.#moves);
  }

  hide(): void {
    this.#player.close();
    this.#search.cancel();
    this.#stopWatching();
    this.#sought = undefined;
  }

  press = (at: Point) => {
    const piece = pieceAt(this.#session.board.level, cellOf(at));
    return piece && (this.#rule === "exit" ? flick : drag)(this.#session, this, piece, at);
  };

  async attempt(move: Move, extend = false): Promise<Refusal | undefined> {
    const refusal = await this.#play(move, extend);
    if (!refusal) this.#player.follow(this.#moves);
    return refusal;
  }

  explain({ message, blocker }: Refusal): void {
    this.#hint = undefined;
    this.#session.board.marks.blocked(blocker ? [blocker] : []);
    this.#say(`Piece ${message}.${this.#lost ? `\n${LOST}` : ""}`, this.#lost ? "bad" : "unsure");
  }

  hinted(piece: string): Move | undefined {
    return this.#hint?.piece === piece ? this.#hint : undefined;
  }

  get #moves(): Move[] {
    return this.#session.store.state.moves;
  }

  get #rule(): Rule {
    return this.#session.opened.level.rule ?? "exit";
  }

  #say(text: string, tone?: Tone): void {
    say(box("play-status"), text, tone);
  }

  #rewind(end: number): void {
    this.#session.enqueue(async () => {
      if (this.#moves.length === 0) return;
      await this.#goTo(this.#moves.slice(0, end));
      this.#player.follow(this.#moves);
    });
  }

  /** Goes to a place in the solution. Of many that come at once, only the last is drawn. */
  #seek(moves: Move[]): void {
    this.#sought = moves;
    this.#session.enqueue(async () => {
      if (this.#sought !== moves) return;
      const last = moves.at(-1);
      const isNext = JSON.stringify(moves.slice(0, -1)) === JSON.stringify(this.#moves);
      await (last && isNext ? this.#play(last, false) : this.#goTo(moves));
    });
  }

  async #play(move: Move, extend: boolean): Promise<Refusal | undefined> {
    const { engine, opened, board } = this.#session;
    const result = await engine.call("attempt", opened.json, this.#moves, move, extend);
    if ("refusal" in result) return result.refusal;
    this.#commit(result.position);
    board.animate(move, result.flight);
    return undefined;
  }

  async #goTo(moves: Move[]): Promise<void> {
    const position = await this.#session.engine.call("position", this.#session.opened.json, moves);
    this.#lost = false;
    this.#commit(position);
  }

  #commit({ moves, level, length, won, stuck }: Position): void {
    const { store, board } = this.#session;
    if (JSON.stringify(moves) !== JSON.stringify(this.#moves)) store.update({ moves });
    board.place(level);
    board.element.classList.toggle("won", won);
    this.#hint = undefined;
    this.#lost ||= stuck;
    if (this.#searching === "hint") this.#search.cancel();

    for (const id of ["undo", "restart"]) setUsable(id, moves.length > 0);
    for (const id of ["hint", "solve"]) setUsable(id, !won);
    box("next-puzzle").hidden = !won;
    const left = this.#rule === "exit" ? String(level.pieces.length) : undefined;
    listFigures(box("play-figures"), { Moves: String(length), "Pieces left": left });

    this.#stopWatching();
    if (won) this.#say(`Solved in ${count(length, "move")}!`, "good");
    else if (this.#lost) this.#sayLost();
    else {
      this.#say(GOAL[this.#rule]);
      this.#watchTimer = setTimeout(() => void this.#watchForLoss().catch(report), WATCH_DELAY_MS);
    }
  }

  #sayLost(): void {
    this.#lost = true;
    const fresh = this.#moves.length === 0;
    this.#say(fresh ? "This level cannot be won. The Edit view says why." : LOST, "bad");
  }

  async #watchForLoss(): Promise<void> {
    const canWin = await this.#watch.call("canWin", this.#session.opened.json, this.#moves);
    if (canWin === false) this.#sayLost();
  }

  #stopWatching(): void {
    clearTimeout(this.#watchTimer);
    this.#watch.cancel();
  }

  #ask(what: "hint" | "solve"): void {
    this.#session.enqueue(() => {
      if (box(what).ariaDisabled !== "true") this.#answer(what).catch(report);
    });
  }

  /** Searches from the present position. Play goes on meanwhile. */
  async #answer(what: "hint" | "solve"): Promise<void> {
    const before = this.#moves;
    this.#searching = what;
    const result = await this.#search.run("solveFrom", this.#session.opened.json, before);
    const [first] = result.moves;
    if (result.verdict === "unknown") this.#say(`No answer: ${result.reason}.`, "unsure");
    else if (result.verdict === "unsolvable") {
      if (before === this.#moves) this.#sayLost();
    } else if (what === "hint" && first) this.#showHint(first);
    else {
      this.#player.open(before, result.moves);
      const shortest = this.#rule === "slide" && result.optimal ? ", and no fewer" : "";
      const where = before === this.#moves ? "here" : "where you asked";
      this.#say(`It takes ${count(result.length, "move")} from ${where}${shortest}.`);
    }
  }

  #showHint(move: Move): void {
    this.#hint = move;
    this.#session.board.marks.hint(move);
    this.#session.board.pointTo(move.piece);
    const way = move.path ? "along the line" : `out, ${WORD[move.out ?? "R"]}`;
    this.#say(`Hint: move piece ${move.piece} ${way}. A tap on it does that.`);
  }
}
