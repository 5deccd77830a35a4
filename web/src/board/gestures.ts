/** Turns pointer and keyboard into one kind of gesture, so that views need not tell them apart. */

import type { Direction } from "slideout";
import type { Board } from "./board";
import { middleOf, plus, STEP, type Point } from "./cells";

/** A press that has begun. One that ends without a move is a tap. */
export interface Gesture {
  move(to: Point): void;
  end(): void;
  cancel(): void;
}

export type Press = (at: Point) => Gesture | undefined;

/** A finger wobbles this far during a tap, which on a large board is more than a cell. */
const TAP_SLOP_PX = 9;

const ARROWS: Record<string, Direction | undefined> = {
  ArrowUp: "U",
  ArrowDown: "D",
  ArrowLeft: "L",
  ArrowRight: "R",
};

export function followPointer(board: Board, press: Press): void {
  let held: { gesture: Gesture; down: PointerEvent; moving: boolean } | undefined;
  const finish = (how: "end" | "cancel") => (event: PointerEvent) => {
    if (held?.down.pointerId !== event.pointerId) return;
    held.gesture[how]();
    held = undefined;
  };
  board.element.addEventListener("pointerdown", (down) => {
    if (held || down.button !== 0) return;
    const gesture = press(board.pointAt(down));
    if (!gesture) return;
    held = { gesture, down, moving: false };
    board.element.setPointerCapture(down.pointerId);
  });
  board.element.addEventListener("pointermove", (event) => {
    if (held?.down.pointerId !== event.pointerId) return;
    const { clientX, clientY } = held.down;
    held.moving ||= Math.hypot(event.clientX - clientX, event.clientY - clientY) > TAP_SLOP_PX;
    if (held.moving) held.gesture.move(board.pointAt(event));
  });
  board.element.addEventListener("pointerup", finish("end"));
  board.element.addEventListener("pointercancel", finish("cancel"));
}

export function followKeys(board: Board, press: Press): void {
  let held: Gesture | undefined;

  function hold(): void {
    held = press(middleOf(board.cursor));
    board.element.classList.toggle("holding", held !== undefined);
  }

  function release(how: "end" | "cancel"): void {
    held?.[how]();
    held = undefined;
    board.element.classList.remove("holding");
  }

  function go(direction: Direction): void {
    const to = plus(board.cursor, STEP[direction]);
    held?.move(middleOf(to));
    board.cursor = to;
  }

  board.element.addEventListener("blur", () => release("cancel"));
  board.element.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    const direction = ARROWS[event.key];
    if (direction && event.shiftKey && !held) {
      hold();
      go(direction);
      release("end");
    } else if (direction) go(direction);
    else if (event.key === "Escape") release("cancel");
    else if (event.key !== " " && event.key !== "Enter") return;
    else if (held) release("end");
    else {
      hold();
      if (event.key === "Enter") release("end");
    }
    event.preventDefault();
  });
}
