import * as wasm from "../wasm/slideout.js";
import { bytesOf, call, callWith, invalid, jsonOf, textOf } from "./engine.js";
import { KEYS } from "./keys.js";
import type { ReadOptions, SearchOptions } from "./options.js";
import type * as types from "./types.js";
import type { Cell, Move } from "./types.js";

const parse = (json: string | undefined): unknown =>
  json === undefined ? undefined : JSON.parse(json);
const idOf = (piece: string) => textOf(piece, "a piece's id");
const moveOf = (move: Move | string) => jsonOf(typeof move === "object" ? move : { piece: move });

/** A level part-way through a play, under either rule. */
export class Game {
  #game: wasm.Game | undefined;
  #isSearching = false;

  constructor(level: types.LevelInput, options: ReadOptions = {}) {
    this.#game = callWith(
      options,
      KEYS.read,
      (settings) => new wasm.Game(bytesOf(level), settings),
    );
  }

  /**
   * Plays a move. A piece's id alone makes it leave by its first free direction.
   *
   * @returns Nothing if it was played; else why not, and the game is as it was.
   */
  play(move: Move | string): types.Refusal | undefined {
    return parse(this.#ask((game) => game.play(moveOf(move)))) as types.Refusal | undefined;
  }

  /** Takes back the last move and returns it. */
  undo(): Move | undefined {
    return parse(this.#ask((game) => game.undo())) as Move | undefined;
  }

  /** The moves played so far. Each one that leaves says in which direction. */
  moves(): Move[] {
    return this.#ask((game) => game.moves()).map(parse) as Move[];
  }

  /** The length of the play so far. */
  length(metric: types.Metric = "moves"): number {
    return this.#ask((game) => game.length(jsonOf({ metric })));
  }

  isWon(): boolean {
    return this.#ask((game) => game.is_won());
  }

  /** The position as a level: the pieces and deflectors that remain, where they are now. */
  position(): types.Level {
    return parse(this.#ask((game) => game.position())) as types.Level;
  }

  pieceAt(cell: Cell): string | undefined {
    return this.#ask((game) => game.piece_at(jsonOf(cell)));
  }

  /** The ids of the pieces that have a legal move. */
  freePieces(): string[] {
    return this.#ask((game) => game.free_pieces());
  }

  freeDirections(piece: string): types.Direction[] {
    return Array.from(this.#ask((game) => game.free_directions(idOf(piece)))) as types.Direction[];
  }

  /** What blocks a piece, and where, in each of its directions that is not free. */
  blockers(piece: string): types.Blocker[] {
    return this.#ask((game) => game.blockers(idOf(piece))).map(parse) as types.Blocker[];
  }

  /** Under `slide`, the shortest move that brings the piece's top-left corner to a cell, unplayed. */
  moveTo(piece: string, corner: Cell): Move | undefined {
    return parse(this.#ask((game) => game.move_to(idOf(piece), jsonOf(corner)))) as
      Move | undefined;
  }

  /** Solves from here. */
  solve(options: SearchOptions = {}): types.SolveResult {
    return this.#search("solve", options) as types.SolveResult;
  }

  /** A safe hint: if the game can be won, it still can after this move. */
  hint(options: SearchOptions = {}): types.NextResult {
    return this.#search("hint", options) as types.NextResult;
  }

  /** Whether the game can still be won; `null` if the budget ran out first. */
  canWin(options: SearchOptions = {}): boolean | null {
    const { verdict } = this.hint({ any: true, ...options });
    return verdict === "unknown" ? null : verdict === "solved";
  }

  /** The position as SVG, to stand inline in a page. Pieces keep their colours throughout. */
  render(): string {
    return this.#ask((game) => game.render());
  }

  /** An SVG that shows a legal move once, without playing it. It holds only the pieces that move. */
  renderMove(move: Move | string, milliseconds = 400): string {
    return this.#ask((game) => game.render_move(moveOf(move), milliseconds));
  }

  /** Gives the game's memory back now, rather than when it is collected. */
  free(): void {
    if (this.#game) this.#live.free();
    this.#game = undefined;
  }

  get #live(): wasm.Game {
    if (this.#isSearching) invalid("a game cannot be used from its own search's on_progress");
    return this.#game ?? invalid("this game has been freed");
  }

  #search(what: "solve" | "hint", options: SearchOptions): unknown {
    const game = this.#live;
    this.#isSearching = true;
    try {
      return parse(callWith(options, KEYS.search, (settings) => game[what](settings)));
    } finally {
      this.#isSearching = false;
    }
  }

  #ask<T>(question: (game: wasm.Game) => T): T {
    return call(() => question(this.#live));
  }
}
