import { readFileSync } from "node:fs";
import type { Level } from "slideout";
import { readLink } from "../src/state/link";
import type { Stored } from "../src/state/state";
import { expect, test } from "./playground";

const file = new URL("../../crates/slideout-cli/tests/release-0.1/links.json", import.meta.url);
const stored = JSON.parse(readFileSync(file, "utf8")) as { link: string; state: Stored }[];

for (const { link, state } of stored) {
  const { name = "" } = JSON.parse(state.level) as Level;

  test(`the link to ${name} that release 0.1.0 wrote opens whole`, async ({ app, page }) => {
    expect(await readLink(link)).toMatchObject({ ...state });
    await page.goto(`/${link}`);
    await expect(page.locator("#title")).toHaveText(name);
    await expect(app.figure("Moves")).toHaveText(String(state.moves.length));
    await expect(app.notice).toBeHidden();
  });
}
