/** The level as text: typed, pasted, dropped, opened or saved. */

import type { ReadOptions } from "slideout";
import { box, button, byId, download, element, input, isTyping, select } from "../dom";
import type { Listed, Read } from "../engine/calls";
import { Fault } from "../engine/messages";
import { notify, type Session } from "../session";
import { TextError } from "../text-error";
import { layOut } from "./level-text";

const MAX_FILE_BYTES = 64 << 20;
/** A pack or a bad file is kept in the text field, if it is no longer than this. */
const MAX_SHOWN_BYTES = 1 << 20;

export class Source {
  readonly #session: Session;
  readonly #onEdit: (before: string) => void;
  readonly #field = byId("source", HTMLTextAreaElement);
  readonly #error = new TextError(this.#field, box("source-error"));
  #pack: Listed[] = [];

  /** `onEdit` is given the level as it was before the text changed it. */
  constructor(session: Session, onEdit: (before: string) => void) {
    this.#session = session;
    this.#onEdit = onEdit;
    this.#field.addEventListener("input", () => this.#typed());
    select("format").addEventListener("input", () => this.#typed());
    select("pack").addEventListener("change", () => {
      const chosen = this.#pack[select("pack").selectedIndex];
      if (chosen) session.enqueue(() => this.#choose(chosen));
    });
    button("open", () => input("file").click());
    input("file").addEventListener("change", () => {
      this.#open(input("file").files?.[0]);
      input("file").value = "";
    });
    button("export-json", () =>
      this.#save("json", "application/json", layOut(session.opened.json)),
    );
    button("export-svg", () => this.#save("svg", "image/svg+xml", session.opened.picture));
    this.#acceptDrops();
  }

  /** Brings the field in line with the state. */
  async show(): Promise<void> {
    const { text, level } = this.#session.store.state;
    const wanted = text ?? layOut(level);
    const isNew = this.#field.value !== wanted;
    if (isNew) this.#field.value = wanted;
    if (text === undefined) this.#error.clear();
    else if (isNew) await this.#read(text);
    const place = this.#pack.findIndex(({ json }) => json === level);
    if (place < 0) box("source-warnings").textContent = "";
    if (this.#pack[select("pack").selectedIndex]?.json !== level)
      select("pack").selectedIndex = place;
  }

  #typed(): void {
    const text = this.#field.value;
    this.#session.store.update({ text });
    this.#session.enqueue(async () => {
      if (text !== this.#field.value) return;
      const first = await this.#read(text);
      if (first) await this.#choose(first);
    });
  }

  async #choose({ json }: Listed): Promise<void> {
    try {
      const before = this.#session.opened.json;
      await this.#session.changeLevel(json, {});
      this.#onEdit(before);
    } catch (error) {
      this.#error.show(error);
    }
  }

  /** The first level of a text, or nothing after showing what is wrong with any of its levels. */
  async #read(text: string): Promise<Listed | undefined> {
    return this.#list(await this.#readSettled(text));
  }

  #list({ levels, warnings, fault }: Read): Listed | undefined {
    this.#pack = levels;
    const options = document.createDocumentFragment();
    for (const [index, { name }] of levels.entries()) {
      options.append(element("option", {}, `${index + 1}${name ? `: ${name}` : ""}`));
    }
    select("pack").replaceChildren(options);
    select("pack").selectedIndex = -1;
    box("pack-row").hidden = levels.length < (fault ? 1 : 2);
    box("source-warnings").textContent = warnings.length > 0 ? `Warning: ${warnings[0]}.` : "";
    if (fault) this.#error.show(new Fault(fault));
    else this.#error.clear();
    return fault ? undefined : levels[0];
  }

  /** Asks for the format only where the engine finds two readings. */
  async #readSettled(text: string | Uint8Array): Promise<Read> {
    const { engine } = this.#session;
    const read = await engine.call("read", text);
    const isDoubtful = read.fault?.message.includes("--format") ?? false;
    box("format-row").hidden = !isDoubtful;
    const format = select("format").value as ReadOptions["format"] | "";
    return isDoubtful && format ? engine.call("read", text, format) : read;
  }

  #open(file: Blob | undefined): void {
    if (!file) return;
    const session = this.#session;
    session.enqueue(async () => {
      if (file.size > MAX_FILE_BYTES) {
        throw new Error(`This file is past the page's limit of ${MAX_FILE_BYTES >> 20} MiB.`);
      }
      const bytes = new Uint8Array(await file.arrayBuffer());
      const read = await this.#readSettled(bytes);
      const [first, second] = read.levels;
      const isKept = (read.fault ?? second) !== undefined && bytes.length <= MAX_SHOWN_BYTES;
      const text = isKept ? textOf(bytes) : undefined;
      if (first) await session.replaceLevel(first.json, { text });
      else if (isKept) session.store.navigate({ text });
      else throw new Error(`This file cannot be read: ${read.fault?.message}.`);
      await session.showView("edit");
      if (!isKept) {
        this.#list({ ...read, fault: undefined });
        await this.show();
        if (read.fault) notify(`Some levels were left out. The first: ${read.fault.message}.`);
      } else if (read.fault) box("source-error").scrollIntoView({ block: "nearest" });
    });
  }

  #acceptDrops(): void {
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
      this.#open(event.dataTransfer?.files[0]);
    });
    addEventListener("paste", (event) => {
      const file = event.clipboardData?.files[0];
      const text = event.clipboardData?.getData("text/plain");
      if (file) this.#open(file);
      else if (text && !isTyping(event) && this.#session.store.state.view !== "route") {
        this.#open(new Blob([text]));
      } else return;
      event.preventDefault();
    });
  }

  #save(ending: string, type: string, text: string): void {
    const name = this.#session.opened.level.name?.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 60);
    download(`${name?.replace(/^-|-$/g, "").toLowerCase() || "level"}.${ending}`, type, text);
  }
}

/** A file's text, in any encoding that the engine reads. */
function textOf(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const decode = (encoding: string, fatal = false) =>
    new TextDecoder(encoding, { fatal }).decode(bytes).replace(/\r\n?/g, "\n");
  if (first === 0xfe || first === 0) return decode("utf-16be");
  if (first === 0xff || second === 0) return decode("utf-16le");
  try {
    return decode("utf-8", true);
  } catch {
    return decode("windows-1252");
  }
}
