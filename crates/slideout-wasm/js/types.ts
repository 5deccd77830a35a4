/** Levels, moves and answers are the command line's JSON, key for key. These are the inputs. */

import type { Level } from "./schema.js";

export type * from "./schema.js";

/** A level whose rows stand in for its size, walls and pieces. */
export interface GridLevel extends Partial<Omit<Level, "walls" | "pieces">> {
  grid: string[];
}

export type Bytes = Uint8Array | ArrayBuffer;

/** A level as an object, or as the text or the bytes of a file in any supported format. */
export type LevelInput = Level | GridLevel | string | Bytes;
