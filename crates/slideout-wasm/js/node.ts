/** The entry for Node, where the engine is ready on import. */

import { readFileSync } from "node:fs";
import { initFrom } from "./engine.js";

initFrom(readFileSync(new URL("../wasm/slideout_bg.wasm", import.meta.url)));

export * from "./index.js";
