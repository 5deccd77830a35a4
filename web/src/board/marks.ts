/** What is pointed out on top of the board. All lengths are in cells. */

import type { Blocker, Cell, Direction, Level, Move } from "slideout";
import { shape } from "../dom";
import { directionsOf, middleOf, minus, plus, same, STEP, type Point } from "./cells";

/** What marks need to know of the board. */
interface Marked {
  level: Level;
  cellsOf(piece: string): Cell[];
}

export class Marks {
  readonly layer = shape("g", {});

  constructor(private readonly board: Marked) {}

  clear(): void {
    this.layer.replaceChildren();
  }

  /** Outlines each stopped piece and what stops it, with a cross where they meet. */
  blocked(blockers: Blocker[]): void {
    const pieces = new Set(
      blockers.flatMap(({ piece, by }) => (by === null ? piece : [piece, by])),
    );
    const outlines = [...pieces].map((piece) => this.#outline(piece, "blocker"));
    this.layer.replaceChildren(...outlines, ...blockers.map((blocker) => this.#cross(blocker)));
  }

  /** Marks the ring of a jam, and fades the rest. */
  jam(ring: Blocker[]): void {
    this.blocked(ring);
    this.layer.prepend(this.#veil(new Set(ring.map(({ piece }) => piece))));
  }

  /** Outlines pieces that can never leave, and fades the rest. */
  stranded(pieces: string[]): void {
    const outlines = pieces.map((piece) => this.#outline(piece, "blocker"));
    this.layer.replaceChildren(this.#veil(pieces), ...outlines);
  }

  /** Outlines the piece and draws the way that it should go. */
  hint({ piece, path = "", out }: Move): void {
    const [first] = this.board.cellsOf(piece);
    if (!first) return;
    const points = [middleOf(first)];
    for (const letter of path + (out ?? "")) {
      points.push(plus(points.at(-1) ?? first, STEP[letter as Direction]));
    }
    const d = arrow(points);
    this.layer.replaceChildren(
      this.#veil([piece]),
      this.#outline(piece, "hinted"),
      shape("path", { class: "way halo", d }),
      shape("path", { class: "way", d }),
    );
  }

  /** On the side of the cell that is hit, clear of a label; in its middle if a snake may turn. */
  #cross({ piece, at, direction, obstacle }: Blocker): SVGElement {
    // A fence, a door or the edge lies beyond the cell that is named for it.
    const isOwn = this.board.cellsOf(piece).some((cell) => same(cell, at));
    const isBeyond = isOwn || (obstacle !== undefined && obstacle !== "floor");
    const back = isBeyond ? -0.5 : this.board.level.deflectors?.length ? 0 : 0.5;
    const place = minus(middleOf(at), STEP[direction].map((length) => length * back) as Point);
    const cross = shape("g", { class: "cross", transform: `translate(${place.join()})` });
    cross.append(shape("circle", { r: 0.24 }), shape("path", { d: "M-.1-.1l.2.2m0-.2l-.2.2" }));
    return cross;
  }

  /** Covers all but some pieces, which on a crowded board an outline alone does not single out. */
  #veil(pieces: Iterable<string>): SVGElement {
    const { width, height } = this.board.level;
    const holes = squares([...pieces].flatMap((piece) => this.board.cellsOf(piece)));
    return shape("path", { class: "veil", d: `M0 0h${width}v${height}H0z${holes}` });
  }

  /** The sides of a piece's cells that border no other of its cells. */
  #outline(piece: string, kind: string): SVGElement {
    const cells = this.board.cellsOf(piece);
    const own = new Set(cells.map(String));
    const sides = cells.flatMap(([x, y]) => {
      const side = (direction: Direction, d: string) =>
        own.has(String(plus([x, y], STEP[direction]))) ? [] : [d];
      return [
        ...side("U", `M${x} ${y}h1`),
        ...side("D", `M${x} ${y + 1}h1`),
        ...side("L", `M${x} ${y}v1`),
        ...side("R", `M${x + 1} ${y}v1`),
      ];
    });
    const outline = shape("g", { class: kind, "data-marks": piece });
    outline.append(
      shape("path", { class: "tint", d: squares(cells) }),
      shape("path", { class: "rim", d: sides.join("") }),
    );
    return outline;
  }
}

const squares = (cells: Cell[]) => cells.map(([x, y]) => `M${x} ${y}h1v1h-1z`).join("");

function arrow(points: Point[]): string {
  const [before, tip] = points.slice(-2);
  const [direction] = before && tip ? directionsOf(minus(tip, before)) : [];
  if (!direction) return "";
  const [dx, dy] = STEP[direction].map((length) => length * 0.22) as Point;
  const barb = (side: number) => `${-dx + side * dy} ${-dy + side * dx}`;
  return `M${points.join("L")}l${barb(1)}M${String(tip)}l${barb(-1)}`;
}
