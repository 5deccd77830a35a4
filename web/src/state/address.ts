/** Turns what the address or the tab has stored into a state that the engine has accepted. */

import { messageOf } from "../dom";
import type { Remote } from "../engine/remote";
import { FIRST_PUZZLE } from "../gallery/puzzles";
import { layOut } from "../level-text";
import { notify } from "../notice";
import { EngineMissing } from "../engine/messages";
import { readLink } from "./link";
import { packOf, type Reading } from "./pack";
import { toStored, type State, type Stored } from "./state";

/** The state that the address stands for; if there is none or it is damaged, the first puzzle. */
export async function openAddress(engine: Remote, kept?: Stored): Promise<State> {
  try {
    const stored = kept ?? (history.state ? toStored(history.state) : undefined);
    if (stored) return await restore(engine, stored);
    if (location.hash !== "") return await restore(engine, await readLink(location.hash));
  } catch (error) {
    if (error instanceof EngineMissing) throw error;
    notify(`This link cannot be opened: ${messageOf(error)}.`);
  }
  return restore(engine, toStored({ level: FIRST_PUZZLE }));
}

async function restore(engine: Remote, { text, pack, ...stored }: Stored): Promise<State> {
  const level = await engine.call("canonical", stored.level);
  const { moves } = await engine.call("position", level, stored.moves);
  const state = { ...stored, level, moves };
  if (pack) {
    const own = pack.texts[state.current] ?? "";
    const reading = await engine.call("readingOf", own, pack.reading, level);
    return { ...state, pack: { ...pack, reading } };
  }
  if (text === undefined) return { ...state, pack: packOf(layOut(level)) };
  const reading = (stored.fields.format ? { format: stored.fields.format } : {}) as Reading;
  return { ...state, ...(await engine.call("findInText", text, reading, level)) };
}
