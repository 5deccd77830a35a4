/** Small helpers over the DOM. Strings always become text nodes, never markup. */

type Child = Node | string;

/** The page's element with this id, which must be of this type. */
export function byId<T extends Element>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return found;
}

export const box = (id: string) => byId(id, HTMLElement);
export const input = (id: string) => byId(id, HTMLInputElement);
export const select = (id: string) => byId(id, HTMLSelectElement);

/** The button with this id, made to do `action`. */
export function button(id: string, action: () => unknown): HTMLButtonElement {
  const found = byId(id, HTMLButtonElement);
  found.addEventListener("click", () => void action());
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function shape(tag: string, attributes: Record<string, string | number>): SVGElement {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  return made;
}

/** Parses a picture that the engine drew. */
export function parsePicture(svg: string): SVGSVGElement {
  const root: Element = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  if (!(root instanceof SVGSVGElement)) throw new Error("the engine drew a broken picture");
  return document.adoptNode(root);
}

export type Tone = "plain" | "good" | "bad" | "unsure" | "busy";

export const sentence = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** Joins words as "a, b and c", or with "or". */
export const listed = (words: Iterable<string>, joiner: "and" | "or" = "and") =>
  new Intl.ListFormat("en-GB", { type: joiner === "and" ? "conjunction" : "disjunction" }).format(
    words,
  );

/** Writes a line of status. */
export function say(line: HTMLElement, text: string, tone: Tone = "plain"): void {
  line.textContent = sentence(text);
  line.dataset.tone = tone;
}

/** Fills a `<dl>` with the figures that have a value. */
export function listFigures(list: HTMLElement, figures: Record<string, string | undefined>): void {
  const rows = Object.entries(figures).flatMap(([name, value]) =>
    value === undefined
      ? []
      : element("div", {}, element("dt", {}, name), element("dd", {}, value)),
  );
  list.replaceChildren(...rows);
}

export const count = (number: number | bigint, noun: string) =>
  `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message : String(error);

/** An address for an `<img>`, which holds memory until it is revoked. */
export const pictureAddress = (svg: string) =>
  URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));

export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Whether an event belongs to a field, and so is no shortcut of the page. */
export function isTyping({ target }: Event): boolean {
  const fields = "textarea, select, input:not([type=range], [type=radio], [type=checkbox])";
  return target instanceof Element && target.matches(fields);
}

/** Calls `action` for a letter that is pressed outside a field. */
export function onShortcut(letter: string, action: () => void): void {
  document.addEventListener("keydown", (event) => {
    const isBrowsers = event.altKey || event.ctrlKey || event.metaKey;
    if (isTyping(event) || isBrowsers || event.shiftKey) return;
    if (event.key.toLowerCase() === letter) action();
  });
}

/** Greys a button out without taking it from the keyboard's path. Its action must do nothing then. */
export function setUsable(id: string, usable: boolean): void {
  box(id).ariaDisabled = String(!usable);
}
