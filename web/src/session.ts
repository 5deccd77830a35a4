/** What the views share: the state, the board, and the worker that answers at once. */

import { Board } from "./board/board";
import type { Press } from "./board/gestures";
import { box, button, count, messageOf } from "./dom";
import type { Opened } from "./engine/calls";
import { Cancelled, type Remote } from "./engine/remote";
import type { State, ViewName } from "./state/state";
import type { Store } from "./state/store";

export interface View {
  /** Brings the view up to date: it has been opened, or the level has changed under it. */
  show(): Promise<void> | void;
  /** Stops all that it does. */
  hide(): void;
  /** What a press on the board does. */
  press?: Press;
}

/** What the editor's field is to hold. Without the key, it stays as it is. */
type EditorText = Pick<State, "text">;

export function notify(text: string): void {
  box("notice").hidden = false;
  box("notice-text").textContent = text;
}

/** Shows a failure that no view has a place for. A cancelled call is no failure. */
export function report(error: unknown): void {
  if (!(error instanceof Cancelled)) notify(messageOf(error));
}

export class Session {
  readonly board = new Board(box("board"), box("cursor"));
  readonly #views = new Map<ViewName, View>();
  #shown: View | undefined;
  #opened: Opened;
  #queue: Promise<unknown> = Promise.resolve();

  constructor(
    readonly engine: Remote,
    readonly store: Store,
    opened: Opened,
  ) {
    this.#opened = opened;
    this.#draw();
  }

  get opened(): Opened {
    return this.#opened;
  }

  get view(): View | undefined {
    return this.#shown;
  }

  /** Runs a task after all earlier ones, so that each finds the state as the last one left it. */
  enqueue(task: () => unknown): void {
    this.#queue = this.#queue.then(task).catch(report);
  }

  register(name: ViewName, view: View): void {
    this.#views.set(name, view);
    button(`view-${name}`, () => this.enqueue(() => this.showView(name)));
  }

  async showView(name: ViewName): Promise<void> {
    if (name !== this.store.state.view) this.store.update({ view: name });
    for (const other of this.#views.keys())
      box(`view-${other}`).ariaCurrent = String(other === name);
    for (const part of document.querySelectorAll<HTMLElement>("[data-views]")) {
      part.hidden = !part.dataset.views?.split(" ").includes(name);
    }
    this.board.element.dataset.view = name;
    this.#shown?.hide();
    this.#shown = this.#views.get(name);
    this.board.place(this.#opened.level);
    await this.#shown?.show();
  }

  /** Puts another level in place of the present one, which the browser's Back button returns to. */
  async replaceLevel(level: string, editor: EditorText = { text: undefined }): Promise<void> {
    const opened = await this.engine.call("open", level);
    this.store.navigate({ level: opened.json, moves: [], ...editor });
    await this.adopt(opened);
  }

  /** Changes the present level. */
  async changeLevel(level: string, editor: EditorText = { text: undefined }): Promise<void> {
    const opened = await this.engine.call("open", level);
    const moves = opened.json === this.#opened.json ? this.store.state.moves : [];
    this.store.update({ level: opened.json, moves, ...editor });
    this.#opened = opened;
    this.#draw();
    await this.#shown?.show();
  }

  /** Shows a level that the state holds already. */
  async adopt(opened: Opened): Promise<void> {
    this.#opened = opened;
    this.#draw();
    await this.showView(this.store.state.view);
  }

  #draw(): void {
    const { level, picture } = this.#opened;
    const { name, width, height, pieces, rule = "exit" } = level;
    this.board.draw(level, picture);
    document.title = name ? `${name} · slideout` : "slideout";
    box("title").textContent = name ?? "Untitled";
    box("subtitle").textContent =
      `${width} × ${height} · ${count(pieces.length, "piece")} · ${rule} rule`;
  }
}
