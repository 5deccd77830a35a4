/** Turns a gesture into moves to try. Whether a move is legal is for the engine to say. */

import type { Direction, Move, Piece, Refusal } from "slideout";
import { cellOf, cellsOf, directionsOf, middleOf, minus, plus, STEP } from "../board/cells";
import type { Point } from "../board/cells";
import type { Gesture } from "../board/gestures";
import type { Session } from "../session";

export interface Table {
  /** Plays a move, or says why it cannot. */
  attempt(move: Move): Promise<Refusal | undefined>;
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

/** Where a move is one go: a tap takes the piece's first free way, and a swipe chooses the way. */
export function flick(session: Session, table: Table, piece: Piece, from: Point): Gesture {
  const { stops } = session.opened.abilities;
  const towards = (way: Direction): Move => ({ piece: piece.id, [stops ? "path" : "out"]: way });
  let done = false;
  const send = (moves: () => Move[]) => {
    if (done) return;
    done = true;
    session.act(async () => {
      await playFirst(table, moves());
      const [first] = session.board.cellsOf(piece.id);
      if (first && stops) session.board.cursor = first;
    });
  };
  function tapped(): Move[] {
    const hinted = table.hinted(piece.id);
    if (hinted) return [hinted];
    const sides = sidesFrom(piece, from).filter((way) => piece.directions?.includes(way) ?? true);
    return stops ? sides.map(towards) : [{ piece: piece.id }];
  }
  return {
    move(to) {
      const [way] = directionsOf(minus(to, from), 0.4);
      if (way) send(() => [towards(way)]);
    },
    end: () => send(tapped),
    cancel: () => undefined,
  };
}

/** Where the player steers: the piece follows a drag step by step. */
export function drag(session: Session, table: Table, piece: Piece, from: Point): Gesture {
  let grip = from;
  let goal: Point | undefined;
  let moved = false;
  let gone = false;
  let tried = false;
  let queued = false;

  async function step(direction: Direction): Promise<Refusal | undefined> {
    const refusal = await table.attempt({ piece: piece.id, path: direction });
    if (!refusal) [grip, moved] = [plus(grip, STEP[direction]), true];
    else if (
      refusal.blocker &&
      (refusal.blocker.by === null || refusal.blocker.piece !== piece.id)
    ) {
      // No piece is in its own way, so it may be at an exit, where a drag means leaving.
      const kept = await table.attempt({ piece: piece.id, out: direction });
      gone = !kept;
      // What keeps it from leaving says more than that a step would cross a door.
      if (!kept || refusal.blocker.obstacle === "door") return kept;
    }
    return refusal;
  }

  /** Takes one step towards the goal. False if it is reached, or no step is legal. */
  async function approach(): Promise<boolean> {
    const refusals = [];
    for (const direction of directionsOf(minus(goal ?? grip, grip), 0.55)) {
      tried = true;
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
      if (!queued) session.act(follow);
      queued = true;
    },
    // A drag that was too short for a step is a tap that drifted.
    end: () => session.act(() => (tried ? undefined : tap())),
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
