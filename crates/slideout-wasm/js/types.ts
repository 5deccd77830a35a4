/** Levels, moves and answers. They are the command line's JSON, key for key. */

/** `[x, y]`, from 0, with x to the right and y down. */
export type Cell = [x: number, y: number];
export type Direction = "U" | "D" | "L" | "R";
export type Rule = "exit" | "slide";
export type Metric = "moves" | "slides" | "steps";

export interface Piece {
  id: string;
  /** The cells of a rigid piece. */
  cells?: Cell[];
  /** The cells of a snake, head first. */
  path?: Cell[];
  /** Letters in order of preference, such as `"LU"`. */
  directions?: string;
  /** Pieces with the same link leave together. */
  link?: string;
  /** Under `slide`, where the top-left corner of its bounding box must end. */
  target?: Cell | "out";
}

export interface Deflector {
  cell: Cell;
  direction: Direction;
  /** Whether it vanishes when a snake has left by way of it. */
  once?: boolean;
}

export interface Level {
  version?: 1;
  name?: string;
  width: number;
  height: number;
  rule?: Rule;
  own_body?: "passes" | "blocks";
  walls?: Cell[];
  pieces: Piece[];
  deflectors?: Deflector[];
  meta?: unknown;
}

/** A level whose rows stand in for its size, walls and pieces. */
export interface GridLevel extends Partial<Omit<Level, "walls" | "pieces">> {
  grid: string[];
}

export type Bytes = Uint8Array | ArrayBuffer;

/** A level as an object, or as the text or the bytes of a file in any supported format. */
export type LevelInput = Level | GridLevel | string | Bytes;

/** Steps on the board, then perhaps a run off it. With neither, the piece leaves as it first can. */
export interface Move {
  piece: string;
  /** One letter for each cell, such as `"RRD"`. */
  path?: string;
  out?: Direction;
}

export interface Blocker {
  piece: string;
  direction: Direction;
  /** The piece in the way; `null` for a wall, a loop or the edge. */
  by: string | null;
  at: Cell;
}

/** Why a move is not allowed. */
export interface Refusal {
  message: string;
  blocker?: Blocker;
}

/** Pieces that can never leave. `ring` is the shortest chain of blockers that shows it. */
export interface Jam {
  stuck: string[];
  blockers: Blocker[];
  ring: Blocker[];
}

/** A jam, the size of an exhaustive search, or a piece that could not reach its target alone. */
export type Proof = Jam | { states: number } | { unreachable: string };

/** A search that stopped without an answer. */
export interface Undecided {
  verdict: "unknown";
  limit: "timeout" | "max-memory" | "max-states" | "cancelled";
  states: number;
  /** Under `slide`, no solution is shorter than this. */
  lower_bound?: number;
}

interface Doubts {
  /** What in the level's text is likely a mistake. It is absent if nothing is. */
  warnings?: Warning[];
}

type Outcome = {
  name: string | null;
  /** Under `slide`, whether no solution is shorter. */
  optimal?: boolean;
} & (
  | { verdict: "solved"; length: number }
  | { verdict: "unsolvable"; length: null; proof: Proof; reason: string }
  | (Undecided & { length: null; reason: string })
);

/** For a jam, `moves` removes all that can be removed. */
export type SolveResult = Outcome & Doubts & { moves: Move[] };

export type NextResult = Doubts & {
  name: string | null;
  move: Move | null;
  /** The length of a solution, this move included. */
  remaining: number | null;
} & ({ verdict: "solved" | "unsolvable" } | Undecided);

export type VerifyResult = Doubts & {
  name: string | null;
  message: string;
  /** With the option `shortest`; `null` if the budget ran out. */
  shortest?: boolean | null;
  shortest_length?: number | null;
} & (
    | { valid: true; result: "won"; length: number }
    | { valid: false; result: "incomplete"; unfinished: string[] }
    | { valid: false; result: "illegal"; move_number: number; blocker?: Blocker }
  );

export interface Warning {
  kind: string;
  message: string;
  piece?: string;
  at?: Cell;
}

/** A single edit that makes an unsolvable level solvable. */
export interface Mend {
  edit: "turn" | "reverse" | "remove";
  piece: string;
  direction?: Direction;
  message: string;
}

export type CheckResult = Outcome & {
  pieces: number;
  fill: number;
  warnings: Warning[];
  mends?: Mend[];
  /** This key and those below it are for the `exit` rule. */
  free_at_start?: number;
  depth?: number | null;
  mean_free?: number | null;
  forced_share?: number | null;
  dead_ends?: boolean | null;
  /** Legal moves after which pieces remain and none is free. */
  dead_end?: Move[];
};

/** A `bigint` only where a `number` could not hold it exactly. */
export type Whole = number | bigint;

export interface RouteResult {
  closed: boolean;
  end: [x: Whole, y: Whole];
  steps: Whole;
  /** `[min x, min y, max x, max y]`. This key and those below it need the option `trace`. */
  bounds?: [Whole, Whole, Whole, Whole];
  distinct_cells?: Whole;
  first_revisit?: Whole | null;
  area?: Whole | null;
  way_home?: string | null;
}
