/** Turns a gesture into moves to try. Whether a move is legal is for the engine to say. */

import type { Direction, Move, Piece, Refusal } from "slideout";
import { cellOf, cellsOf, directionsOf, middleOf, minus, plus, STEP } from "../board/cells";
import type { Point } from "../board/cells";
import type { Gesture } from "../board/gestures";
import type { Session } from "../session";

export interface Table {
  /** Plays a move, or says why it cannot. With `extend`, it continues the last move. */
  attempt(move: Move, extend?: boolean): Promise<Refusal | undefined>;
  explain(refusal: Refusal): void;
  /** The move that a hint has named for this piece. */
  hinted(piece: string): Move | undefined;
}

/** Plays the first legal move, or explains the refusal that tells the most. */
async function playFirst(table: Table, moves: Move[]): Promise<Move | undefined> {
  const refusals = [];
  for (const move of moves) {
    const refusal = await table.attempt(move);
    if (!refusal) return move;
    refusals.push(refusal);
  }
  const telling =
    refusals.find(({ blocker }) => blocker?.by) ?? refusals.find(({ blocker }) => blocker);
  const shown = telling ?? refusals[0];
  if (shown) table.explain(shown);
  return undefined;
}

/** Under `exit`: a tap takes the piece's first free way out, and a swipe chooses the way. */
export function flick(session: Session, table: Table, piece: Piece, from: Point): Gesture {
  let done = false;
  const send = (move: () => Move) => {
    if (!done) session.enqueue(() => playFirst(table, [move()]));
    done = true;
  };
  return {
    move(to) {
      const [out] = directionsOf(minus(to, from), 0.4);
      if (out) send(() => ({ piece: piece.id, out }));
    },
    end: () => send(() => table.hinted(piece.id) ?? { piece: piece.id }),
    cancel: () => undefined,
  };
}

/** Under `slide`: the piece follows a drag step by step, all as one move. */
export function drag(session: Session, table: Table, piece: Piece, from: Point): Gesture {
  let grip = from;
  let goal: Point | undefined;
  let moved = false;
  let gone = false;
  let queued = false;

  async function step(direction: Direction): Promise<Refusal | undefined> {
    const refusal = await table.attempt({ piece: piece.id, path: direction }, moved);
    if (!refusal) [grip, moved] = [plus(grip, STEP[direction]), true];
    else if (refusal.blocker?.by === null) {
      // No piece is in the way, so it may be at the edge, where a drag means leaving.
      gone = !(await table.attempt({ piece: piece.id, out: direction }, moved));
    }
    return gone ? undefined : refusal;
  }

  /** Takes one step towards the goal. False if it is reached, or no step is legal. */
  async function approach(): Promise<boolean> {
    const refusals = [];
    for (const direction of directionsOf(minus(goal ?? grip, grip), 0.55)) {
      const refusal = await step(direction);
      if (!refusal) return true;
      refusals.push(refusal);
    }
    if (refusals[0] && !moved) table.explain(refusals[0]);
    return false;
  }

  async function follow(): Promise<void> {
    const sought = goal;
    queued = false;
    while (!gone && (await approach()));
    if (goal === sought) session.board.cursor = cellOf(grip);
  }

  async function tap(): Promise<void> {
    const hinted = table.hinted(piece.id);
    const steps = sidesFrom(piece, from).map((path) => ({ piece: piece.id, path }));
    const played = await playFirst(table, hinted ? [hinted] : [{ piece: piece.id }, ...steps]);
    const path = Array.from(played?.path ?? "") as Direction[];
    session.board.cursor = path.reduce((at, direction) => plus(at, STEP[direction]), cellOf(from));
  }

  return {
    move(to) {
      goal = to;
      if (!queued) session.enqueue(follow);
      queued = true;
    },
    end() {
      if (!goal) session.enqueue(tap);
    },
    cancel: () => undefined,
  };
}

/** The four directions, starting with the side of the piece that was tapped. */
function sidesFrom(piece: Piece, tapped: Point): Direction[] {
  const middles = cellsOf(piece).map(middleOf);
  const [x, y] = middles.reduce(plus);
  const [dx, dy] = minus(tapped, [x / middles.length, y / middles.length]);
  const lean = (direction: Direction) => STEP[direction][0] * dx + STEP[direction][1] * dy;
  return (["U", "D", "L", "R"] as Direction[]).sort((a, b) => lean(b) - lean(a));
}
