/** All that the page asks of the engine. This module runs in workers only. */

import * as engine from "slideout";
import type { Level, Move, Progress, Refusal } from "slideout";
import { detailsOf, type FaultDetails, type Reply } from "./messages";

/** A level that the engine has accepted. */
export interface Opened {
  json: string;
  level: Level;
  picture: string;
}

export interface Listed {
  json: string;
  name: string | undefined;
}

/** The levels of a text that can be read, and what is wrong with the first that cannot. */
export interface Read {
  levels: Listed[];
  warnings: string[];
  fault: FaultDetails | undefined;
}

export interface Position {
  moves: Move[];
  /** What remains, where it is now. */
  level: Level;
  length: number;
  won: boolean;
  /** No move is legal, and the game is not won. */
  stuck: boolean;
}

/** A picture of pieces that leave, which plays once. */
export interface Flight {
  picture: string;
  milliseconds: number;
}

/** Beyond these a board is too fine to tap, and a hostile link could stall the page. */
const MOST_SIDE = 256;
const MOST_PIECES = 10_000;
const FLIGHT_MS = 480;

const on_progress = (progress: Progress) => postMessage({ progress } satisfies Reply);

let table: { json: string; game: engine.Game } | undefined;

/** The game after `moves`. The last one is kept, so that a move costs only its own work. */
function gameAt(json: string, moves: Move[]): engine.Game {
  if (table?.json !== json) {
    const game = new engine.Game(json);
    table?.game.free();
    table = { json, game };
  }
  const { game } = table;
  const played = game.moves();
  const differs = ({ piece, path, out }: Move, index: number) =>
    piece !== moves[index]?.piece || path !== moves[index].path || out !== moves[index].out;
  const first = played.findIndex(differs);
  const shared = first < 0 ? played.length : first;
  for (let length = played.length; length > shared; length--) game.undo();
  moves.slice(shared).forEach((move, index) => {
    const refusal = game.play(move);
    if (refusal) throw new Error(`move ${shared + index + 1} is illegal: ${refusal.message}`);
  });
  return game;
}

function positionOf(game: engine.Game): Position {
  const won = game.isWon();
  const stuck = !won && game.freePieces().length === 0;
  return { moves: game.moves(), level: game.position(), length: game.length(), won, stuck };
}

export const calls = {
  open(text: string): Opened {
    const level = engine.readLevel(text);
    const figures = level.pieces.length + (level.deflectors?.length ?? 0);
    if (Math.max(level.width, level.height) > MOST_SIDE || figures > MOST_PIECES) {
      const most = `${MOST_SIDE} × ${MOST_SIDE} cells and ${MOST_PIECES} pieces`;
      throw new Error(`the page shows at most ${most}; the command line takes larger levels`);
    }
    const [json = ""] = engine.toJsonLines(text);
    return { json, level, picture: engine.render(json) };
  },

  read(pack: string | Uint8Array, format?: engine.ReadOptions["format"]): Read {
    const warnings: string[] = [];
    let fault: FaultDetails | undefined;
    const lines = engine.toJsonLines(pack, {
      format,
      on_warning: (warning) => warnings.push(warning),
      on_error: (error) => (fault ??= detailsOf(error)),
    });
    const levels = lines.map((json) => ({ json, name: (JSON.parse(json) as Level).name }));
    return { levels, warnings, fault };
  },

  position: (json: string, moves: Move[]) => positionOf(gameAt(json, moves)),

  /** Tries a move after `moves`. With `extend`, it joins the last one, to be undone with it. */
  attempt(
    json: string,
    moves: Move[],
    move: Move,
    extend: boolean,
  ): { refusal: Refusal } | { position: Position; flight: Flight | undefined } {
    const game = gameAt(json, moves);
    const refusal = game.play(move);
    if (refusal) return { refusal };
    const played = game.undo() ?? move;
    const flight = played.out && {
      picture: game.renderMove(played, FLIGHT_MS),
      milliseconds: FLIGHT_MS,
    };
    const earlier = extend && moves.at(-1)?.piece === move.piece ? game.undo() : undefined;
    game.play({ ...played, path: (earlier?.path ?? "") + (played.path ?? "") });
    return { position: positionOf(game), flight };
  },

  /** A shortest solution if one is found soon, and else any. */
  solveFrom(json: string, moves: Move[]): engine.SolveResult {
    const game = gameAt(json, moves);
    const shortest = game.solve({ on_progress, timeout_ms: 8000 });
    return shortest.verdict === "unknown" ? game.solve({ on_progress, any: true }) : shortest;
  },

  canWin: (json: string, moves: Move[]) => gameAt(json, moves).canWin({ timeout_ms: 2000 }),

  check: (json: string) => engine.check(json, { on_progress, timeout_ms: 20_000 }),

  mend: (json: string, mend: engine.Mend) => engine.applyMend(json, mend).pieces,

  generate: (request: engine.GenerateRequest) => JSON.stringify(engine.generate(request)[0]),

  route: (moves: string, options: engine.RenderRouteOptions) => ({
    answer: engine.route(moves, { ...options, trace: true }),
    picture: engine.renderRoute(moves, options),
  }),
};

export type Calls = typeof calls;
