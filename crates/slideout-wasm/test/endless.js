import { readFileSync } from "node:fs";

const file = new URL("../../slideout-api/tests/endless.json", import.meta.url);
/** @type {unknown} */
const parsed = JSON.parse(readFileSync(file, "utf8"));

/** Sixty tiles to be put in reverse order. No search gets to the end. */
export const ENDLESS = /** @type {import("slideout").Level} */ (parsed);
