/** The fields of the Generate view, and the request and the command line that they stand for. */

import type { GenerateRequest, Kind } from "slideout";
import { box, element, input, select } from "../dom";
import { DIFFICULTY, OPTIONS, PRESETS, type Option } from "./options";

type Field = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;
type Value = boolean | number | string | number[];

const MOST = 1_000_000;

const kind = () => select("kind").value as Kind;
const applies = ({ kinds }: Option) => kinds?.includes(kind()) ?? true;
const flagOf = (key: string) => key.replaceAll("_", "-");

function idsOf({ key, type, ids }: Option): string[] {
  const ends =
    type === "range" ? ["-least", "-most"] : type === "size" ? ["-width", "-height"] : [""];
  return ids ?? ends.map((end) => `new-${flagOf(key)}${end}`);
}

function makeField({ type }: Option): Field {
  if (Array.isArray(type))
    return element(
      "select",
      {},
      ...["", ...type].map((value) => element("option", { value }, value || "default")),
    );
  if (type === "lines") return element("textarea", { rows: 4, spellcheck: false });
  if (type === "text") return element("input", { spellcheck: false });
  if (type === "flag") return element("input", { type: "checkbox" });
  return element("input", { type: "number", min: "0", max: String(type === "share" ? 100 : MOST) });
}

function makeRow(option: Option): HTMLElement {
  const { label, type } = option;
  const names =
    type === "range"
      ? [`${label}, from`, "to"]
      : type === "size"
        ? [`${label}: width`, "height"]
        : [label];
  const labels = idsOf(option).map((id, index) => {
    const field = Object.assign(makeField(option), { id });
    field.toggleAttribute("data-saved");
    const name = names[index] ?? "";
    if (index > 0) field.ariaLabel = `${label}, ${name}`;
    return type === "flag"
      ? element("label", { className: "check" }, field, name)
      : element("label", {}, name, field);
  });
  const isHalf = type === "number" || type === "share" || Array.isArray(type);
  return element("div", { className: isHalf ? "row fill half" : "row fill" }, ...labels);
}

/** What an option's fields hold; nothing if they are empty. One end of a range stands for both. */
function valueOf(option: Option): Value | undefined {
  const fields = idsOf(option).map((id) => box(id) as Field);
  const typed = fields.map(({ value }) => value.trim()).filter(Boolean);
  const [first, last = first] = typed;
  if (option.type === "flag") return (fields[0] as HTMLInputElement).checked || undefined;
  if (first === undefined) return undefined;
  if (fields.length > 1) return [Number(first), Number(last)];
  if (option.type === "share") return Number(first) / 100;
  return option.type === "number" ? Number(first) : first;
}

export class Form {
  readonly #rows = new Map(OPTIONS.map((option) => [option, makeRow(option)]));

  constructor() {
    for (const [{ isMain }, row] of this.#rows)
      box(isMain ? "main-options" : "more-options").append(row);
    const preset = () => {
      for (const [id, value] of Object.entries(PRESETS[kind()])) input(id).value = String(value);
    };
    select("kind").addEventListener("input", preset);
    preset();
  }

  /** Shows the fields that the chosen kind has. */
  show(): void {
    const difficulty = DIFFICULTY.find(applies);
    const rows = [...this.#rows].map(([option, row]) => [row, applies(option)] as const);
    for (const [row, isShown] of [
      ...rows,
      [box("difficulty-row"), difficulty !== undefined] as const,
    ]) {
      row.hidden = !isShown;
      // The browser would refuse the form for a bad value in a hidden field.
      for (const field of row.querySelectorAll("input")) field.disabled = !isShown;
    }
    box("range-name").textContent = difficulty?.label ?? "";
    box("range-help").textContent = difficulty?.help ?? "";
  }

  request(seed: string): GenerateRequest {
    const values = this.#values().map(([{ key }, value]) => [key, value]);
    return { kind: kind(), ...Object.fromEntries(values), seed } as GenerateRequest;
  }

  /** The command that makes the same levels. */
  commandLine(seed: string): string {
    const values = this.#values();
    const largest = values.find(([{ key }]) => key === "max_size")?.[1] as number[] | undefined;
    const flags = values.flatMap(([{ key, type }, value]) => {
      if (key === "max_size") return [];
      const flag = `--${flagOf(key)}`;
      if (type === "flag") return flag;
      if (type === "lines") return `${flag} mask.txt`;
      if (!Array.isArray(value)) return `${flag} ${quoted(String(value))}`;
      if (type === "range") return `${flag} ${value.join("..")}`;
      return `${flag} ${value.join("x")}${largest ? `..${largest.join("x")}` : ""}`;
    });
    return ["slideout generate --kind", kind(), ...flags, ...(seed ? ["--seed", seed] : [])].join(
      " ",
    );
  }

  #values(): [Option, Value][] {
    return [...OPTIONS, ...DIFFICULTY].filter(applies).flatMap((option) => {
      const value = valueOf(option);
      return value === undefined ? [] : [[option, value] as [Option, Value]];
    });
  }
}

const quoted = (word: string) =>
  /^[\w.,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
