/** The Play view. The play is a list of moves in the state; the engine turns it into a position. */

import type { Direction, Move, Refusal } from "slideout";
import { cellOf, pieceAt, WORD, type Point } from "../board/cells";
import { waysInWords } from "../board/describe";
import {
  box,
  button,
  count,
  element,
  listFigures,
  onShortcut,
  say,
  setUsable,
  type Tone,
} from "../dom";
import type { Position } from "../engine/play";
import { Remote } from "../engine/remote";
import { Search } from "../engine/search";
import { Gallery } from "../gallery/gallery";
import { report } from "../notice";
import type { Session, View } from "../session";
import { aimOf, mechanicsOf } from "./explain";
import { drag, flick, type Table } from "./moving";
import { areSame, Player } from "./player";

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
  /** What to say of a position that is known to be lost. */
  #loss: string | undefined;
  #sought: Move[] | undefined;
  /** The plays that Redo leads through, the next one last. */
  #undone: Move[][] = [];
  /** The play that Restart has just erased, which Undo brings back. */
  #erased: Move[] | undefined;

  constructor(session: Session) {
    this.#session = session;
    this.#gallery = new Gallery(session);
    button("undo", () => this.undo());
    button("redo", () => this.redo());
    button("restart", () => this.#restart());
    button("hint", () => this.#ask("hint"));
    button("solve", () => this.#ask("solve"));
    button("next-puzzle", () => this.#openNext());
    onShortcut("h", () => {
      if (session.view === this) this.#ask("hint");
    });
  }

  async show(): Promise<void> {
    const mechanics = mechanicsOf(this.#session.opened).map((text) => element("li", {}, text));
    box("how").replaceChildren(...mechanics);
    [this.#undone, this.#erased] = [[], undefined];
    await this.#goTo(this.#moves);
    this.#gallery.show();
  }

  hide(): void {
    this.#player.close();
    this.#search.cancel();
    this.#stopWatching();
    this.#sought = undefined;
    box("next-puzzle").hidden = true;
  }

  press = (at: Point) => {
    const { board, opened } = this.#session;
    const piece = pieceAt(board.level, cellOf(at));
    return piece && (opened.abilities.steers ? drag : flick)(this.#session, this, piece, at);
  };

  undo(): void {
    this.#rewind(() => {
      const earlier = this.#moves.length > 0 ? this.#moves.slice(0, -1) : this.#erased;
      if (earlier) this.#undone.push(this.#moves);
      return earlier;
    });
  }

  redo(): void {
    this.#rewind(() => {
      const later = this.#undone.pop();
      if (later?.length === 0) this.#erased = this.#moves;
      return later;
    });
  }

  async attempt(move: Move): Promise<Refusal | undefined> {
    const refusal = await this.#play(move);
    if (!refusal) this.#player.follow(this.#moves);
    return refusal;
  }

  explain({ message, blocker }: Refusal): void {
    this.#hint = undefined;
    this.#session.board.marks.blocked(blocker ? [blocker] : []);
    const spelled = message.replace(/(?<=, only )[UDLR]+$/, (letters) => waysInWords(letters));
    const why = message.startsWith("the limit of") ? spelled : `Piece ${spelled}`;
    this.#say(`${why}.${this.#loss ? `\n${this.#loss}` : ""}`, this.#loss ? "bad" : "unsure");
  }

  hinted(piece: string): Move | undefined {
    return this.#hint?.piece === piece ? this.#hint : undefined;
  }

  get #moves(): Move[] {
    return this.#session.store.state.moves;
  }

  #say(text: string, tone?: Tone): void {
    say(box("play-status"), text, tone);
  }

  #restart(): void {
    this.#rewind(() => {
      if (this.#moves.length === 0) return undefined;
      [this.#undone, this.#erased] = [[], this.#moves];
      return [];
    });
  }

  /** Goes to the play that `choose` gives, if it gives one. */
  #rewind(choose: () => Move[] | undefined): void {
    this.#session.act(async () => {
      const moves = choose();
      if (!moves) return;
      if (moves === this.#erased) this.#erased = undefined;
      await this.#goTo(moves);
      this.#player.follow(this.#moves);
    });
  }

  /** The next level of the pack, or of the gallery if the pack has just one. */
  #openNext(): void {
    const session = this.#session;
    const { pack, current } = session.work;
    if (pack.texts.length === 1) return this.#gallery.openNext();
    session.act(async () => {
      await session.choose((current + 1) % pack.texts.length);
      session.board.element.focus({ preventScroll: true });
    });
  }

  /** Goes to a place in the solution. Of many that come at once, only the last is drawn. */
  #seek(moves: Move[]): void {
    this.#sought = moves;
    this.#session.act(async () => {
      if (this.#sought !== moves) return;
      const last = moves.at(-1);
      this.#undone = [];
      await (last && areSame(moves.slice(0, -1), this.#moves)
        ? this.#play(last)
        : this.#goTo(moves));
    });
  }

  async #play(move: Move): Promise<Refusal | undefined> {
    const { engine, opened, board } = this.#session;
    const result = await engine.call("attempt", opened.json, this.#moves, move);
    if ("refusal" in result) return result.refusal;
    [this.#undone, this.#erased] = [[], undefined];
    // A further move cannot save a lost position, but a change to the last one can.
    if (result.position.moves.length <= this.#moves.length) this.#loss = undefined;
    this.#commit(result.position);
    board.animate(result.motion);
    return undefined;
  }

  async #goTo(moves: Move[]): Promise<void> {
    const position = await this.#session.engine.call("position", this.#session.opened.json, moves);
    this.#loss = undefined;
    this.#commit(position);
  }

  #commit({ moves, level, picture, won }: Position): void {
    const { store, board, opened } = this.#session;
    if (!areSame(moves, this.#moves)) store.update({ moves });
    board.place(level, picture);
    board.element.classList.toggle("won", won && !opened.fault);
    this.#hint = undefined;
    if (this.#searching === "hint") this.#search.cancel();

    setUsable("undo", moves.length > 0 || this.#erased !== undefined);
    setUsable("redo", this.#undone.length > 0);
    setUsable("restart", moves.length > 0);
    for (const id of ["hint", "solve"]) setUsable(id, !won);
    box("next-puzzle").hidden = !won;
    listFigures(box("play-figures"), {
      Moves: String(moves.length),
      "Moves left": level.move_limit?.toString(),
      "Pieces left":
        opened.level.pieces.some(({ target }) => target) || level.goals
          ? undefined
          : String(level.pieces.length),
    });

    this.#stopWatching();
    if (opened.fault && moves.length === 0) {
      this.#say("This level's text has an error, which the Edit view shows.", "bad");
    } else if (won) this.#say(`Solved in ${count(moves.length, "move")}!`, "good");
    else if (this.#loss) this.#say(this.#loss, "bad");
    else {
      this.#say(aimOf(opened.level, opened.abilities));
      // Nobody has asked for this search, so nobody is told if it fails.
      const watch = () => void this.#watchForLoss().catch(() => undefined);
      this.#watchTimer = setTimeout(watch, WATCH_DELAY_MS);
    }
  }

  #sayLost(fromTheStart?: string): void {
    this.#loss = fromTheStart ? `This level cannot be won: ${fromTheStart}.` : (this.#loss ?? LOST);
    this.#say(this.#loss, "bad");
  }

  async #watchForLoss(): Promise<void> {
    const loss = await this.#watch.call("findLoss", this.#session.opened.json, this.#moves);
    if (loss) this.#sayLost(loss.fromTheStart);
  }

  #stopWatching(): void {
    clearTimeout(this.#watchTimer);
    this.#watch.cancel();
  }

  /** Searches from the present position. Play goes on meanwhile. */
  #ask(what: "hint" | "solve"): void {
    this.#session.act(() => {
      if (box(what).ariaDisabled === "true") return;
      this.#searching = what;
      (what === "hint" && !this.#loss ? this.#findHint() : this.#findSolution()).catch(report);
    });
  }

  async #findHint(): Promise<void> {
    const { board, opened } = this.#session;
    const { move } = await this.#search.run("hint", opened.json, this.#moves);
    // Only the answer of a whole search says why there is no move.
    if (!move) return this.#findSolution();
    this.#hint = move;
    board.marks.hint(move);
    board.pointTo(move.piece);
    const direction = WORD[move.out ?? (move.path?.[0] as Direction)];
    const way = opened.abilities.steers && move.path ? "along the line" : direction;
    this.#say(`Hint: move piece ${move.piece} ${way}. A tap on it, or Enter, does that.`);
  }

  async #findSolution(): Promise<void> {
    const { json, abilities } = this.#session.opened;
    const before = this.#moves;
    const { result, whole } = await this.#search.run("solveFrom", json, before);
    if (result.verdict === "unknown") {
      this.#say(`No answer: ${result.reason}.`, "unsure");
      return;
    }
    if (result.verdict === "unsolvable") {
      if (before === this.#moves) this.#sayLost(before.length === 0 ? result.reason : undefined);
      return;
    }
    this.#player.open(before, whole, result.moves.length);
    const shortest = abilities.stops && result.optimal ? ", and no fewer" : "";
    const where = before === this.#moves ? "here" : "where you asked";
    const more = whole.length - before.length;
    this.#say(
      more === result.moves.length
        ? `It takes ${count(more, "move")} from ${where}${shortest}.`
        : `Go on with the last piece, and it takes ${count(whole.length, "move")} in all.`,
    );
  }
}
