/** Levels, moves and answers. They are the command line's JSON, key for key. */

/** `[x, y]`, from 0, with x to the right and y down. */
export type Cell = [x: number, y: number];
export type Direction = "U" | "D" | "L" | "R";
export type Rule = "exit" | "slide" | "glide";
export type Format = "grid" | "json" | "arrows" | "tiles" | "rush-hour" | "rush-hour-csv";
export type Metric = "moves" | "slides" | "steps";

/** The number that each counter must reach, such as `{ exits: 3, key: 1 }`. */
export type Needs = Record<string, number>;

export interface Piece {
  id: string;
  /** The cells of a rigid piece. */
  cells?: Cell[];
  /** The cells of a snake, head first. */
  path?: Cell[];
  /** Letters in order of preference, such as `"LU"`. */
  directions?: string;
  /** Pieces with the same link move together. */
  link?: string;
  /** Where the top-left corner of its bounding box must end. Under `exit` only `"out"`. */
  target?: Cell | "out";
  /** Its color or, under `slide`, its layers from the outermost in. */
  color?: string | string[];
  /** It cannot move until these are met. */
  needs?: Needs;
  /** The counters that rise by one when it leaves, or sheds its first layer. */
  gives?: string[];
}

/** A thin wall along one side of a cell. */
export interface Fence {
  cell: Cell;
  side: Direction;
}

/** A way out along one side of some cells. Without `colors` it admits every piece. */
export interface Door {
  cells: Cell[];
  side: Direction;
  colors?: string[];
  /** It is shut until these are met. */
  needs?: Needs;
}

/** Cells onto which only pieces of these colors may move. */
export interface Floor {
  cells: Cell[];
  colors: string[];
}

/** In the end some piece, of this color if one is given, must cover exactly these cells. */
export interface Goal {
  cells: Cell[];
  color?: string;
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
  /** The default is `"closed"` if there are doors, else `"open"`. */
  edge?: "open" | "closed";
  fences?: Fence[];
  doors?: Door[];
  floors?: Floor[];
  goals?: Goal[];
  /** The most moves that a win may take. */
  move_limit?: number;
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

/** The counter that a locked piece or a shut door waits for. */
export interface Awaited {
  counter?: string;
  needs?: number;
  reached?: number;
}

export interface Blocker extends Awaited {
  piece: string;
  direction: Direction;
  /** The piece in the way; `null` for a wall, a loop, the edge or an `obstacle`. */
  by: string | null;
  obstacle?: "open_edge" | "fence" | "floor" | "door" | "shut_door" | "lock";
  at: Cell;
}

/** Why a move is not allowed. */
export interface Refusal {
  message: string;
  blocker?: Blocker;
}

/** What a legal move did. Pieces are named by their ids. */
export interface Effect {
  /** The move in full. */
  move: Move;
  moved: string[];
  /** The pieces that left the board. */
  left: string[];
  /** The pieces that lost a layer. */
  shed: string[];
  /** The cells of the one-use deflectors that vanished. */
  spent: Cell[];
  unlocked: string[];
  /** The indices of the doors that opened. */
  opened: number[];
}

export type PlayResult = ({ played: true } & Effect) | ({ played: false } & Refusal);

/** Pieces that can never leave. `ring` is the shortest chain of blockers that shows it. */
export interface Jam {
  stuck: string[];
  blockers: Blocker[];
  ring: Blocker[];
}

/** Why a piece can never get out. */
export interface Trap extends Awaited {
  piece: string;
  why: "no_exit" | "lock" | "shut_door" | "boxed_in";
  message: string;
}

/** Why a level cannot be won. The manual's page on commands explains each form. */
export type Proof =
  | Jam
  | { states: number; reasons?: Trap[] }
  | { unreachable: string }
  | { move_limit: number; lower_bound: number }
  | { parity: true };

/** A search that stopped without an answer. */
export interface Undecided {
  verdict: "unknown";
  limit: "timeout" | "max-memory" | "max-states" | "cancelled";
  states: number;
  /** No solution is shorter than this. */
  lower_bound?: number;
  /** The length of the shortest solution that was found. */
  upper_bound?: number;
}

/** The options with which a text is read as the warning with this message suspects. */
export interface Suggestion {
  message: string;
  options: { format?: Format; red_car?: string };
}

/** What in a level's text is likely a mistake. The keys are absent if nothing is. */
export interface Doubts {
  warnings?: Warning[];
  suggestions?: Suggestion[];
}

type Outcome = Doubts & {
  name: string | null;
  /** Where solutions can differ in length, whether none is shorter. */
  optimal?: boolean;
} & (
    | { verdict: "solved"; length: number }
    | { verdict: "unsolvable"; length: null; proof: Proof; reason: string }
    | (Undecided & { length: null; reason: string })
  );

export type SolveResult = Outcome & {
  /** For a jam, moves that remove all that can be removed. */
  moves: Move[];
  /** If the verdict is `unknown`, the shortest solution that was found. */
  best?: Move[];
};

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
    | { valid: false; result: "incomplete"; unfinished: string[]; unmet_goals?: number[] }
    | { valid: false; result: "illegal"; move_number: number; blocker?: Blocker }
  );

export interface Warning {
  kind: string;
  message: string;
  /** For a `wrong_length`: what `meta.moves` says, and the true length if it is known. */
  stated?: number;
  shortest?: number | null;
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

export type ExploreResult = Doubts & { name: string | null } & (
    | (Undecided & { reason: string })
    | {
        verdict: "solved" | "unsolvable";
        positions: number;
        /** How many positions are 0, 1, 2 … moves from the nearest win. */
        by_distance: number[];
        /** Rounded from 2^53 on, and `null` from 2^128 on. */
        shortest_solutions: number | null;
        /** The position farthest from a win. */
        hardest: Level | null;
      }
  );

export type CheckResult = Outcome & {
  pieces: number;
  fill: number;
  warnings: Warning[];
  mends?: Mend[];
  /** The level's own. */
  meta?: unknown;
  /** This key and the next three are for the `exit` rule. */
  free_at_start?: number;
  depth?: number | null;
  mean_free?: number | null;
  forced_share?: number | null;
  /** This key and the next four are for the `slide` and `glide` rules. */
  blocked_share?: number | null;
  movable_at_start?: number | null;
  mean_movable?: number | null;
  pieces_moved?: number | null;
  moves_aside?: number | null;
  dead_ends?: boolean | null;
  /** Legal moves after which the level cannot be won. */
  dead_end?: Move[];
};

/** A `bigint` only where a `number` could not hold it exactly. */
export type Whole = number | bigint;

export interface RouteResult {
  closed: boolean;
  end: [x: Whole, y: Whole];
  steps: Whole;
  /** What in the text is likely a mistake. */
  warnings?: string[];
  /** `[min x, min y, max x, max y]`. This key and those below it need the option `trace`. */
  bounds?: [Whole, Whole, Whole, Whole];
  distinct_cells?: Whole;
  first_revisit?: Whole | null;
  area?: Whole | null;
  way_home?: string | null;
}
