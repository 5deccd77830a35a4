/**
 * The live board. The engine draws a level once; a play then only shifts and hides its parts, so
 * that a move costs the same on a board of three pieces and on one of three hundred.
 */

import type { Cell, Direction, Level, Move } from "slideout";
import { parsePicture, prefersStillness, shape } from "../dom";
import type { Flight } from "../engine/calls";
import { cellsOf, isInside, minus, pieceAt, same, STEP, type Point } from "./cells";
import { Marks } from "./marks";

const STEP_MS = 110;
const LONGEST_SLIDE_MS = 420;

/** A piece as it is drawn. */
interface Figure {
  /** Its own group first, then what vanishes with it. */
  parts: SVGElement[];
  /** Its first cell, in the picture. */
  home: Cell;
  /** How far it is from there; nothing if it has left. */
  shift: Point | undefined;
}

export class Board {
  readonly marks = new Marks(this);
  readonly #overlay = shape("svg", { class: "marks", "aria-hidden": "true" });
  readonly #cursorMark = shape("g", {});
  readonly #announcer: HTMLElement;
  #level: Level = { width: 1, height: 1, pieces: [] };
  #figures = new Map<string, Figure>();
  #deflectors: SVGElement[] = [];
  #cursor: Cell = [0, 0];
  /** The size of a cell in the picture's units. */
  #unit = 1;
  /** The picture's frame, in cells. */
  #frame = new DOMRect();

  constructor(
    readonly element: HTMLElement,
    announcer: HTMLElement,
  ) {
    this.#announcer = announcer;
    for (const kind of ["cursor halo", "cursor"]) {
      this.#cursorMark.append(shape("rect", { class: kind, width: 1, height: 1, rx: 0.2 }));
    }
    this.#overlay.append(this.marks.layer, this.#cursorMark);
    element.addEventListener("keyup", () => element.classList.add("keyed"));
    element.addEventListener("pointerdown", () => element.classList.remove("keyed"));
  }

  /** The position that is shown. */
  get level(): Level {
    return this.#level;
  }

  /** The cell on which keys act. */
  get cursor(): Cell {
    return this.#cursor;
  }

  set cursor(cell: Cell) {
    if (!isInside(cell, this.#level)) return;
    this.#cursor = cell;
    this.#cursorMark.setAttribute("transform", `translate(${cell.join()})`);
    const piece = pieceAt(this.#level, cell);
    const ground = this.#level.walls?.some((wall) => same(wall, cell)) ? "wall" : "empty";
    const what = piece ? `piece ${piece.id}, ${piece.directions ?? "UDLR"}` : ground;
    this.#announcer.textContent = `[${cell.join(", ")}]: ${what}`;
  }

  /** Puts the cursor on a piece. */
  pointTo(id: string): void {
    this.cursor = this.cellsOf(id)[0] ?? this.#cursor;
  }

  /** Shows the start of a level. */
  draw(level: Level, svg: string): void {
    const picture = parsePicture(svg);
    const { cellSize, originX, originY } = picture.dataset;
    const { width, height } = picture.viewBox.baseVal;
    this.#unit = Number(cellSize);
    const frame = [-Number(originX), -Number(originY), width, height].map((n) => n / this.#unit);
    this.#frame = new DOMRect(...frame);
    this.#overlay.setAttribute("viewBox", frame.join(" "));
    this.element.style.setProperty("--ratio", String(width / height));
    this.element.style.setProperty("--columns", String(this.#frame.width));
    picture.ariaHidden = "true";

    const figures = level.pieces.map((piece): [string, Figure] => [
      piece.id,
      { parts: [], home: cellsOf(piece)[0] ?? [0, 0], shift: [0, 0] },
    ]);
    for (const key of ["data-piece", "data-with-piece"]) {
      for (const part of picture.querySelectorAll<SVGElement>(`[${key}]`)) {
        figures[Number(part.getAttribute(key))]?.[1].parts.push(part);
      }
    }
    this.#figures = new Map(figures);
    this.#deflectors = [...picture.querySelectorAll<SVGElement>(".deflector")];
    this.#level = level;
    this.marks.clear();
    this.element.classList.remove("won");
    this.element.replaceChildren(picture, this.#overlay);
    if (!isInside(this.#cursor, level)) this.cursor = [0, 0];
  }

  /** Shows another position of the level that is drawn. */
  place(position: Level): void {
    this.#level = position;
    this.marks.clear();
    const firstCells = new Map(position.pieces.map((piece) => [piece.id, cellsOf(piece)[0]]));
    for (const [id, figure] of this.#figures) {
      const first = firstCells.get(id);
      const shift = first && minus(first, figure.home);
      if (String(shift) === String(figure.shift)) continue;
      figure.shift = shift;
      for (const part of figure.parts) part.classList.toggle("gone", !shift);
      if (shift) figure.parts[0]?.style.setProperty("transform", this.#translation(shift));
    }
    const remaining = new Set(position.deflectors?.map(({ cell }) => cell.join()));
    for (const part of this.#deflectors) {
      part.classList.toggle("gone", !remaining.has(part.dataset.cell ?? ""));
    }
  }

  /** Shows how the move that has just been placed came about. */
  animate({ piece, path = "" }: Move, flight: Flight | undefined): void {
    if (prefersStillness()) return;
    if (flight) {
      const picture = parsePicture(flight.picture);
      picture.ariaHidden = "true";
      this.#overlay.before(picture);
      setTimeout(() => picture.remove(), flight.milliseconds + 50);
      return;
    }
    const { parts = [], shift } = this.#figures.get(piece) ?? {};
    if (!parts[0] || !shift) return;
    const stops = [shift];
    for (const step of Array.from(path).reverse()) {
      stops.unshift(minus(stops[0] ?? shift, STEP[step as Direction]));
    }
    const keyframes = stops.map((stop) => ({ transform: this.#translation(stop) }));
    const duration = Math.min(path.length * STEP_MS, LONGEST_SLIDE_MS);
    parts[0].animate(keyframes, { duration, easing: "ease-out" });
  }

  pointAt({ clientX, clientY }: PointerEvent): Point {
    const { left, top, width } = this.element.getBoundingClientRect();
    const scale = this.#frame.width / width;
    return [this.#frame.x + (clientX - left) * scale, this.#frame.y + (clientY - top) * scale];
  }

  /** Where a piece is now; nothing if it has left. */
  cellsOf(id: string): Cell[] {
    const piece = this.#level.pieces.find((piece) => piece.id === id);
    return piece ? cellsOf(piece) : [];
  }

  #translation([x, y]: Point): string {
    return `translate(${x * this.#unit}px, ${y * this.#unit}px)`;
  }
}
