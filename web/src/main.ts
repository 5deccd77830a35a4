/** Starts the page: opens what the address holds, and wires the views together. */

import { followKeys, followPointer, type Press } from "./board/gestures";
import { box, button, messageOf } from "./dom";
import { EditView } from "./edit/view";
import type { Opened } from "./engine/calls";
import { Remote } from "./engine/remote";
import { FIRST_PUZZLE } from "./gallery/puzzles";
import { GenerateView } from "./generate";
import { PlayView } from "./play/view";
import { RouteView } from "./route";
import { notify, report, Session } from "./session";
import { SavedFields } from "./state/fields";
import type { State } from "./state/state";
import { readLink } from "./state/link";
import { Store, takeKeptState } from "./state/store";

const engine = new Remote();

/** What the address holds, once the engine has accepted it; else the first puzzle. */
async function openAddress(kept?: State): Promise<[State, Opened]> {
  try {
    const state = kept ?? (location.hash === "" ? undefined : await readLink(location.hash));
    if (state) {
      const opened = await engine.call("open", state.level);
      await engine.call("position", opened.json, state.moves);
      return [{ ...state, level: opened.json }, opened];
    }
  } catch (error) {
    notify(`This link cannot be opened: ${messageOf(error)}.`);
  }
  const opened = await engine.call("open", FIRST_PUZZLE);
  return [{ view: "play", level: opened.json, moves: [], fields: {} }, opened];
}

async function share(store: Store, label: HTMLElement): Promise<void> {
  if (!(await store.write())) throw new Error("This is too large for a link. Save it as a file.");
  try {
    await navigator.clipboard.writeText(location.href);
  } catch (cause) {
    throw new Error("The browser would not copy the link. It is in the address bar.", { cause });
  }
  label.textContent = "Copied";
  setTimeout(() => (label.textContent = "Copy link"), 1500);
}

async function start(): Promise<void> {
  const kept = takeKeptState();
  const [state, opened] = await openAddress(kept);
  const store = new Store(state);
  // The address may lag behind what was kept.
  if (kept) store.update({});
  const session = new Session(engine, store, opened);
  session.register("play", new PlayView(session));
  session.register("edit", new EditView(session));
  session.register("generate", new GenerateView(session));
  session.register("route", new RouteView());
  const fields = new SavedFields(store);
  fields.restore();

  const press: Press = (at) => session.view?.press?.(at);
  followPointer(session.board, press);
  followKeys(session.board, press);
  button("share", () => share(store, box("share")).catch(report));
  addEventListener("popstate", () => {
    store.forgetPending();
    box("notice").hidden = true;
    session.enqueue(async () => {
      const [state, opened] = await openAddress();
      store.adopt(state);
      fields.restore();
      await session.adopt(opened);
    });
  });

  await session.showView(state.view);
  box("main").hidden = false;
}

button("notice-close", () => (box("notice").hidden = true));
start().catch(report);
