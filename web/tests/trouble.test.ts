/** The page while the network or the browser lets it down. These log errors, so they use no `app`. */

import { expect, test } from "@playwright/test";
import { Playground } from "./playground";

test("a failed download of the engine is tried again", async ({ page, context }) => {
  let isDown = true;
  await context.route("**/*.wasm", (route) => (isDown ? route.abort() : route.continue()));
  const app = new Playground(page);
  await page.goto("/");
  await expect(page.locator("#loading")).toContainText("could not be downloaded");
  isDown = false;
  await app.click("Try again");
  await expect(app.status).toContainText("Clear the board");

  isDown = true;
  await app.click("Hint");
  await expect(app.notice).toContainText("could not be downloaded");
  isDown = false;
  await app.click("Hint");
  await expect(app.status).toContainText("Hint: move piece");
  await expect(app.notice).toBeHidden();
});

test("a slow download shows that it is under way", async ({ page, context }) => {
  await context.route("**/*.wasm", () => undefined);
  await page.goto("/");
  await expect(page.getByText("Loading the engine…")).toBeVisible();
});

test("a link is copied although the browser refuses to change the address", async ({
  page,
  context,
}) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  const app = new Playground(page);
  await app.open("X012");
  await page.evaluate(() => {
    history.replaceState = () => {
      throw new DOMException("too many", "SecurityError");
    };
  });
  await app.stroke([3, 0]);
  await expect(app.figure("Moves")).toHaveText("1");
  await app.click("Copy link");
  await expect(page.locator("#share")).toHaveText("Copied");
  const other = await context.newPage();
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await expect(new Playground(other).pieces).toHaveCount(2);
});
