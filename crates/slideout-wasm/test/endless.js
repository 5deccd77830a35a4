import { readFileSync } from "node:fs";

const file = new URL("../../slideout-api/tests/endless.json", import.meta.url);
/** @type {unknown} */
const parsed = JSON.parse(readFileSync(file, "utf8"));

/** Thirty-five tiles that cannot be put in order, though no search gets far enough to show it. */
export const ENDLESS = /** @type {import("slideout").Level} */ (parsed);
