/** The keys of each call's options, which the compiler holds to their types. */

import type * as options from "./options.js";

const keysOf = <T>(keys: Record<keyof T, 1>) => Object.keys(keys);

const read = { format: 1, rule: 1, directions: 1, on_warning: 1 } as const;
const budget = { timeout_ms: 1, max_memory: 1, max_states: 1, on_progress: 1 } as const;
const search = { metric: 1, any: 1, ...budget } as const;
const solve = { ...read, ...search } as const;
const route = { notation: 1, counts: 1, y_up: 1 } as const;

export const KEYS = {
  read: keysOf<options.ReadOptions>(read),
  pack: keysOf<options.PackOptions>({ ...read, on_error: 1 }),
  search: keysOf<options.SearchOptions>(search),
  solve: keysOf<options.SolveOptions>(solve),
  verify: keysOf<options.VerifyOptions>({ ...solve, shortest: 1 }),
  render: keysOf<options.RenderOptions>({ ...solve, title: 1, solution: 1, steps: 1 }),
  route: keysOf<options.RouteOptions>({ ...route, trace: 1 }),
  renderRoute: keysOf<options.RenderRouteOptions>(route),
};
