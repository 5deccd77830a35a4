// The package against the native binary, whose words are 64 bits wide where WebAssembly's are 32.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { repository, slideout } from "./installed.js";

// With SLIDEOUT set to a command that is built already, nothing is compiled.
const built = process.env.SLIDEOUT;
const start = built ? [] : ["run", "--quiet", "--bin", "slideout", "--"];

/** @type {(args: string, input?: string) => unknown[]} */
function native(args, input = "") {
  const command = [...start, ...args.split(" ")];
  const options = { cwd: repository, input, maxBuffer: 1 << 28 };
  const { stdout, stderr } = spawnSync(built ?? "cargo", command, { ...options, encoding: "utf8" });
  assert.notEqual(stdout, "", stderr);
  return stdout
    .trim()
    .split("\n")
    .map((line) => /** @type {unknown} */ (JSON.parse(line)));
}

/** @type {Record<string, import("slideout").GenerateRequest>} */
const REQUESTS = {
  "--kind arrows --size 40x40 --fill 0.95 --depth 60..70 --count 3 --seed 1": {
    kind: "arrows",
    size: [40, 40],
    fill: 0.95,
    depth: [60, 70],
    count: 3,
    seed: 1,
  },
  "--kind arrows --size 14x14 --links 2 --deflectors 3 --count 5 --seed 18446744073709551615": {
    kind: "arrows",
    size: [14, 14],
    links: 2,
    deflectors: 3,
    count: 5,
    seed: 2n ** 64n - 1n,
  },
  "--kind blocks --size 14x14 --directions UDLR --depth 4..12 --ramp --count 5 --seed 2": {
    kind: "blocks",
    size: [14, 14],
    directions: "UDLR",
    depth: [4, 12],
    ramp: true,
    count: 5,
    seed: 2,
  },
  "--kind rush-hour --size 6x6 --length 20..25 --count 3 --seed 3": {
    kind: "rush-hour",
    size: [6, 6],
    length: [20, 25],
    count: 3,
    seed: 3,
  },
  "--kind klotski --size 4x5 --length 30..60 --count 2 --seed 4": {
    kind: "klotski",
    size: [4, 5],
    length: [30, 60],
    count: 2,
    seed: 4,
  },
  "--kind arrows --style nested --size 4x4..16x16 --pieces 2..30 --ramp --count 4 --seed 5": {
    kind: "arrows",
    style: "nested",
    size: [4, 4],
    max_size: [16, 16],
    pieces: [2, 30],
    ramp: true,
    count: 4,
    seed: 5,
  },
  "--kind doors --pieces 6 --ice 1 --move-slack 2 --count 2 --seed 6": {
    kind: "doors",
    pieces: [6, 6],
    ice: [1, 1],
    move_slack: 2,
    count: 2,
    seed: 6,
  },
  "--kind glide --pieces 8 --locks 1 --count 2 --seed 7": {
    kind: "glide",
    pieces: [8, 8],
    locks: [1, 1],
    count: 2,
    seed: 7,
  },
};

for (const [flags, request] of Object.entries(REQUESTS)) {
  test(`the same levels and answers for ${flags}`, () => {
    const levels = slideout.generate(request);
    assert.deepEqual(levels, native(`generate ${flags}`));
    const pack = slideout.toJsonLines(levels).join("\n");
    assert.deepEqual(
      levels.map((level) => slideout.solve(level)),
      native("solve --json", pack),
    );
    assert.deepEqual(
      levels.map((level) => slideout.check(level)),
      native("check --json", pack),
    );
  });
}

test("the same answer for a route", () => {
  const moves = "R6 D5 L2 D2 R2 D2 L5 U2 L1 U2 R2 U3 L2 U2";
  assert.deepEqual([slideout.route(moves, { trace: true })], native("route --json --trace", moves));
});

test("the same findings from explore", () => {
  const level = "02 ooBoooooBoooAABooooooooooooooooooooo 14";
  const found = slideout.explore(level);
  assert.equal("positions" in found && found.positions, 14);
  assert.deepEqual([found], native("explore --json", level));
});
