// The tarball as a user gets it: its size, its types and the manual's examples.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { project, repository, run } from "./installed.js";

// The aim is 300 kB, which is not met. This bound only notices a leap, such as a new dependency.
test("all that a browser loads stays under 800 kB gzipped", (context) => {
  const home = join(project, "node_modules/slideout");
  const sizes = readdirSync(home, { recursive: true, encoding: "utf8" })
    .filter((file) => /\.(wasm|js)$/.test(file))
    .map((file) => gzipSync(readFileSync(join(home, file)), { level: 9 }).length);
  const total = sizes.reduce((sum, size) => sum + size);
  context.diagnostic(`${total} bytes gzipped`);
  assert.ok(total < 800_000);
});

test("the examples of docs/javascript.md pass the type checker and print what they say", () => {
  const manual = readFileSync(join(repository, "docs/javascript.md"), "utf8");
  const examples = [...manual.matchAll(/^```js\n(.*?)^```/gms)].map(([, code = ""], index) => {
    writeFileSync(join(project, `example-${index}.js`), code);
    const said = [...code.matchAll(/\/\/ => (.*)/g)].map(([, line]) => line);
    assert.deepEqual(run(project, "node", `example-${index}.js`).trim().split("\n"), said);
    return `example-${index}.js`;
  });
  assert.notEqual(examples.length, 0);
  const tsc = join(repository, "node_modules/typescript/bin/tsc");
  const flags = "--noEmit --checkJs --strict --module nodenext --target es2022".split(" ");
  run(project, "node", tsc, ...flags, ...examples);
});
