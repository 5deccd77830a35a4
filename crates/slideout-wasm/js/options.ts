/** What a call may be asked. A key that the call does not know is an error. */

import type { SlideoutError } from "./error.js";
import type { ProgressListener } from "./progress.js";
import type { Format, Metric, Rule, Suggestion } from "./types.js";

export interface ReadOptions {
  /** The format, in place of the one recognised from the content. */
  format?: Format;
  /** The rule, in place of the level's own. */
  rule?: Rule;
  /** The directions of rigid pieces that state none, such as `"UDLR"`. */
  directions?: string;
  /** In Rush Hour, the label of the car that must reach the right edge. */
  red_car?: string;
  /** Is told of text that is likely a mistake, and of any options that would read it otherwise. */
  on_warning?: (warning: string, suggested?: Suggestion["options"]) => void;
}

export interface PackOptions extends ReadOptions {
  /** Is told of each level that cannot be read, which is then left out. */
  on_error?: (error: SlideoutError) => void;
}

export interface SearchOptions {
  /** The unit in which a `slide` solution is shortest; `"moves"` by default. */
  metric?: Metric;
  /** Any solution will do, which reaches much larger levels. */
  any?: boolean;
  /** 60,000 by default. */
  timeout_ms?: number;
  /** In bytes. The default, and the most, is 1 GiB. */
  max_memory?: number;
  /** Unlike time, this bound is the same on every machine. */
  max_states?: number;
  /** Called about ten times a second. Returning `false` cancels the search. */
  on_progress?: ProgressListener;
}

export interface SolveOptions extends ReadOptions, SearchOptions {}

export interface VerifyOptions extends SolveOptions {
  /** Also solves the level, to say whether the solution is a shortest one. */
  shortest?: boolean;
}

export interface RenderOptions extends SolveOptions {
  title?: string;
  /** With `false`, a still picture marks a jam, if a short search finds one. */
  plain?: boolean;
  /** Animates the solution, or marks the jam. */
  solution?: boolean;
  /** Draws the solution as a sheet of numbered positions. */
  steps?: boolean;
}

export interface RenderRouteOptions {
  /** The alphabet, in place of the one recognised from the text. */
  notation?:
    | "plain"
    | "letters"
    | "arrows"
    | "compass"
    | "words"
    | "turns"
    | "freeman"
    | "freeman-xy"
    | "freeman-bare";
  /** The side of its move on which a count stands, where the text allows both. */
  counts?: "before" | "after";
  y_up?: boolean;
}

export interface RouteOptions extends RenderRouteOptions {
  trace?: boolean;
}

export type Kind = "blocks" | "arrows" | "rush-hour" | "klotski" | "doors" | "glide";
/** Both ends are included. */
export type Range = [least: number, most: number];

/** The flags of `slideout generate`. What is set is a promise; the rest is chosen to suit it. */
export interface GenerateRequest {
  kind: Kind;
  size?: [width: number, height: number];
  /** With it, boards range from `size` up to this. */
  max_size?: [width: number, height: number];
  pieces?: Range;
  count?: number;
  /** Below 2^64. If there is none, one is chosen and recorded in each level's `meta`. */
  seed?: number | bigint | string;
  /** The version of the generator, to get the same levels from later releases. */
  generator?: number;
  ramp?: boolean;
  easier_every?: number;
  /** Blocks and arrows. */
  depth?: Range;
  max_free?: number;
  /** Also for doors and glide. */
  fill?: number;
  /** A text grid or its rows, with `#` inside the shape and `.` outside. */
  mask?: string | string[];
  /** Arrows. */
  snake_length?: Range;
  bends?: number;
  links?: number;
  deflectors?: number;
  style?: "winding" | "nested";
  symmetry?: "mirror" | "rotational";
  /** Blocks. */
  directions?: string;
  challenge?: boolean;
  /** Rush Hour and Klotski. */
  length?: Range;
  /** Also for doors and glide. */
  walls?: number;
  /** Blocks, doors and glide. */
  block_size?: Range;
  /** Such as `"tetrominoes,##/#."`. */
  shapes?: string;
  /** Doors and glide. */
  blocked?: number;
  ice?: Range;
  locks?: Range;
  move_slack?: number;
  /** Doors. */
  colors?: Range;
  layers?: Range;
  one_axis?: Range;
}
