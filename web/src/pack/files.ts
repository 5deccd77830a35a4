/** Opens, pastes and saves packs. */

import { button, count, download, input, isTyping, listed } from "../dom";
import { notify } from "../notice";
import { atLevel, type Session } from "../session";
import { spliced } from "../state/pack";

const MAX_FILE_BYTES = 64 << 20;
const MOST_NAMED = 5;

export function acceptFiles(session: Session): void {
  const open = (file: File | undefined) => file && session.act(() => openFile(session, file));
  button("open", () => input("file").click());
  input("file").addEventListener("change", () => {
    open(input("file").files?.[0]);
    input("file").value = "";
  });
  button("save", () => session.act(() => save(session)));
  button("export-svg", () =>
    download(`${stemOf(session)}.svg`, "image/svg+xml", session.opened.picture),
  );

  const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
  addEventListener("dragover", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    document.body.classList.add("dropping");
  });
  addEventListener("dragleave", () => document.body.classList.remove("dropping"));
  addEventListener("drop", (event) => {
    document.body.classList.remove("dropping");
    if (!hasFiles(event)) return;
    event.preventDefault();
    open(event.dataTransfer?.files[0]);
  });
  addEventListener("paste", (event) => {
    const file = event.clipboardData?.files[0];
    const text = event.clipboardData?.getData("text/plain");
    if (file) open(file);
    else if (text && !isTyping(event) && session.store.state.view !== "route") {
      session.act(() => paste(session, text));
    } else return;
    event.preventDefault();
  });
}

async function openFile(session: Session, file: File): Promise<void> {
  if (file.size > MAX_FILE_BYTES) {
    throw new Error(`This file is past the page's limit of ${MAX_FILE_BYTES >> 20} MiB.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  input("problems-only").checked = false;
  await session.replace(await session.engine.call("openFile", file.name, bytes));
  await session.showView("edit");
}

/** Almost any word is a grid, so pasted text is added to the pack and replaces nothing. */
async function paste(session: Session, text: string): Promise<void> {
  const { texts } = await session.engine.call("split", text);
  await session.change(({ pack, current }) =>
    atLevel(spliced(pack, current + 1, 0, ...texts), current + 1),
  );
  await session.showView("edit");
  notify(
    `The pasted text was added to the pack as ${count(texts.length, "level")}. Undo takes it back.`,
  );
}

async function save(session: Session): Promise<void> {
  const { pack } = session.work;
  const { text, ending, broken } = await session.engine.call("save", pack);
  const stem =
    pack.file?.name.replace(/\.\w+$/, "") ?? (pack.texts.length > 1 ? "pack" : stemOf(session));
  const name = pack.file && !ending ? pack.file.name : `${stem}.${ending}`;
  download(name, "application/octet-stream", text);
  session.markSaved(pack);
  const remarks = [];
  if (pack.file && ending)
    remarks.push(`The file's format cannot hold these levels, so ${name} is JSON.`);
  if (broken.length > 0) {
    const which = listed([
      ...broken.slice(0, MOST_NAMED).map(String),
      ...(broken.length > MOST_NAMED ? ["more"] : []),
    ]);
    remarks.push(`The text of level ${which} has an error, and was saved as it stands.`);
  }
  if (remarks.length > 0) notify(remarks.join(" "));
}

/** The level's name, as the start of a file's name. */
function stemOf(session: Session): string {
  const name = session.opened.level.name?.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60);
  return name?.replace(/^-|-$/g, "").toLowerCase() || "level";
}
