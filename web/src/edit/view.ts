/** The Edit view: tools, undo, the level's text and its verdict. */

import type { Level, Mend, Rule } from "slideout";
import { cellOf, cellsTowards, type Point } from "../board/cells";
import type { Gesture } from "../board/gestures";
import { button, input, onShortcut, select, setUsable } from "../dom";
import { notify, type Session, type View } from "../session";
import { parseLevel } from "./level-text";
import { blank, losses, resized, underRule, type Stroke } from "./sketch";
import { Source } from "./source";
import { Toolbox } from "./toolbox";
import { Verdict } from "./verdict";

/** A level's JSON, and the editor's text if that was typed. */
interface Snapshot {
  json: string;
  text?: string;
}

export class EditView implements View {
  readonly #session: Session;
  readonly #toolbox = new Toolbox();
  readonly #source: Source;
  readonly #verdict: Verdict;
  /** Each edit, as what stood before it and the level's JSON after it. */
  readonly #edits: { before: Snapshot; after: string }[] = [];

  constructor(session: Session) {
    this.#session = session;
    this.#source = new Source(session, (json) => this.#remember({ json }));
    this.#verdict = new Verdict(session, (mend) => this.#mend(mend));
    button("edit-undo", () => this.#undo());
    button("clear", () => this.#edit(blank));
    button("edit-play", () => session.enqueue(() => session.showView("play")));
    select("rule").addEventListener("change", () => {
      const rule = select("rule").value as Rule;
      this.#reshape((level) => underRule(level, rule));
    });
    for (const side of ["width", "height"] as const) {
      const field = input(side);
      field.addEventListener("change", () => {
        if (!field.reportValidity()) return;
        const size = { [side]: field.valueAsNumber };
        this.#reshape((level) =>
          resized(level, size.width ?? level.width, size.height ?? level.height),
        );
      });
    }
    onShortcut("z", () => {
      if (session.view === this) this.#undo();
    });
  }

  async show(): Promise<void> {
    const { width, height, rule = "exit" } = this.#session.opened.level;
    select("rule").value = rule;
    // A side that is being typed is left alone.
    for (const [id, side] of Object.entries({ width, height })) {
      if (input(id) !== document.activeElement) input(id).valueAsNumber = side;
    }
    this.#toolbox.offerFor(rule);
    setUsable("edit-undo", this.#canUndo);
    this.#verdict.update();
    await this.#source.show();
  }

  hide(): void {
    this.#verdict.stop();
  }

  /** Applies the tool anew to the level as it was, each time that the stroke grows. */
  press = (at: Point): Gesture => {
    const { tool } = this.#toolbox;
    const session = this.#session;
    const stroke: Stroke = [cellOf(at)];
    let before: Snapshot = { json: "" };
    let drawn = 0;
    session.enqueue(() => (before = this.#snapshot));
    const draw = () =>
      session.enqueue(async () => {
        if (drawn === stroke.length) return;
        drawn = stroke.length;
        await session.changeLevel(JSON.stringify(tool(parseLevel(before.json), stroke)));
      });
    return {
      move(to) {
        stroke.push(...cellsTowards(stroke.at(-1) ?? stroke[0], cellOf(to)));
        draw();
      },
      end: () => {
        draw();
        session.enqueue(() => this.#remember(before));
      },
      cancel: () => session.enqueue(() => (drawn > 0 ? this.#restore(before) : undefined)),
    };
  };

  #mend(mend: Mend): void {
    const { engine, opened } = this.#session;
    this.#edit(async (level) => ({
      ...level,
      pieces: await engine.call("mend", opened.json, mend),
    }));
  }

  /** An edit that drops what no longer fits, which is easy to overlook. */
  #reshape(change: (level: Level) => Level): void {
    this.#edit((level) => {
      const changed = change(level);
      const lost = losses(level, changed);
      if (lost.length > 0) notify(`That removed ${lost.join(", ")}. Undo takes it back.`);
      return changed;
    });
  }

  #edit(change: (level: Level) => Level | Promise<Level>): void {
    this.#session.enqueue(async () => {
      const before = this.#snapshot;
      await this.#session.changeLevel(JSON.stringify(await change(parseLevel(before.json))));
      this.#remember(before);
    });
  }

  #remember(before: Snapshot): void {
    const after = this.#session.opened.json;
    if (before.json !== after || before.text !== undefined) this.#edits.push({ before, after });
    setUsable("edit-undo", this.#canUndo);
  }

  #undo(): void {
    this.#session.enqueue(async () => {
      const edit = this.#canUndo ? this.#edits.pop() : undefined;
      if (edit) await this.#restore(edit.before);
    });
  }

  #restore({ json, text }: Snapshot): Promise<void> {
    return this.#session.changeLevel(json, { text });
  }

  get #snapshot(): Snapshot {
    return { json: this.#session.opened.json, text: this.#session.store.state.text };
  }

  /** The edits of another level are not this one's to undo. */
  get #canUndo(): boolean {
    return this.#edits.at(-1)?.after === this.#session.opened.json;
  }
}
