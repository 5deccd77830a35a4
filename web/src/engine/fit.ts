/**
 * Makes an edited level acceptable by leaving out what the engine refuses: a link under a rule that
 * has none, a door whose wall is gone, a lock whose key was erased.
 */

import type { Door, Level, Piece } from "slideout";
import { cellsOf } from "../board/cells";
import { parseLevel } from "../level-text";
import { refusalOf } from "./abilities";
import { canonical } from "./levels";

/** Puts one thing back into a level. */
type Part = (level: Level) => void;

const LISTS = ["deflectors", "fences", "floors", "goals"] as const;
/** Keys come before locks, which need them. */
const PIECE_KEYS = ["color", "gives", "link", "target", "needs"] as const;

const listing =
  (key: (typeof LISTS)[number] | "doors", item: object): Part =>
  (level) =>
    ((level[key] ??= []) as object[]).push({ ...item });

/** A door whose lock is refused stays, unlocked. */
function doorParts({ needs, ...door }: Door): Part[] {
  const lock: Part = ({ doors }) =>
    Object.assign(doors?.find(({ cells }) => cells === door.cells) ?? {}, { needs });
  return [listing("doors", door), lock];
}

function partsOf(level: Level): Part[] {
  const onPieces = (change: (piece: Piece) => Partial<Piece> | undefined) =>
    level.pieces.flatMap((piece, index): Part[] => {
      const changes = change(piece);
      return changes ? [({ pieces }) => Object.assign(pieces[index] ?? {}, changes)] : [];
    });
  const { own_body, edge } = level;
  return [
    (bare) => Object.assign(bare, { own_body }),
    (bare) => Object.assign(bare, { edge }),
    ...onPieces(({ path }) => path && { path, cells: undefined }),
    // If its layers are refused, a piece still keeps the outer color.
    ...onPieces(({ color }) => (Array.isArray(color) ? { color: color[0] } : undefined)),
    ...PIECE_KEYS.flatMap((key) =>
      onPieces((own) => (key in own ? { [key]: own[key] } : undefined)),
    ),
    ...LISTS.flatMap((key) => (level[key] ?? []).map((item) => listing(key, item))),
    ...(level.doors ?? []).flatMap(doorParts),
  ];
}

function assemble(level: Level, parts: Part[]): Level {
  const { name, meta, width, height, rule, walls, move_limit } = level;
  const pieces = level.pieces.map((p) => ({
    id: p.id,
    cells: cellsOf(p),
    directions: p.directions,
  }));
  const bare = { name, meta, width, height, rule, walls, move_limit, pieces };
  for (const part of parts) part(bare);
  return bare;
}

/** The level as JSON, and why something was left out. Throws if not even its shapes are accepted. */
export function fit(json: string): { json: string; refusal?: string } {
  const level = parseLevel(json);
  if (refusalOf(level) === undefined) return { json: canonical(json) };
  const hopeless = refusalOf(assemble(level, []));
  if (hopeless !== undefined) throw new Error(`That cannot be done: ${hopeless}.`);

  let kept: Part[] = [];
  let refusal: string | undefined;
  // Halving finds a few refused parts among thousands in few tries.
  const keepAccepted = (parts: Part[]): void => {
    const why = refusalOf(assemble(level, [...kept, ...parts]));
    if (why === undefined) kept = [...kept, ...parts];
    else if (parts.length === 1) refusal ??= why;
    else {
      keepAccepted(parts.slice(0, parts.length >> 1));
      keepAccepted(parts.slice(parts.length >> 1));
    }
  };
  keepAccepted(partsOf(level));
  return { json: canonical(JSON.stringify(assemble(level, kept))), refusal };
}
