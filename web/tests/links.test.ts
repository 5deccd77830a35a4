import { deflateSync } from "node:zlib";
import { expect, linkTo, test } from "./playground";

/** Links are stored data. This one must open as it does for as long as the page exists. */
const PINNED =
  "/#1.eJwVy70KgzAUgNFXkW9OoT9D4S59hSIUCsZBmmsbiBo0sRXx3YvjGc7K7PWLEEOzYAg6a0BYLX3TqUUsd9_36izG8h69s0hleR5PZ0u9YeiGWSekWoleX4pwxjDkhFCy1Yakvx2fJrTFrUhLVIeh9RrchKyMQ077Ky_FY7_LIUeENGbFMKk6hCvb9gebRzVA";

test("a link of version 1 opens with all that it holds", async ({ app, page }) => {
  await page.goto(PINNED);
  await expect(page.locator("#title")).toHaveText("Pinned");
  await expect(app.figure("Moves")).toHaveText("1");
  await expect(app.pieces).toHaveCount(2);
  await app.view("Route");
  await expect(page.locator("#route-status")).toHaveText("No: it is at [3, 2] after 5 steps.");
  await app.view("Edit");
  await expect(app.source).toHaveValue("half ? typed");
  await app.view("Generate");
  await expect(page.getByLabel("Seed")).toHaveValue("7");
});

test("a copied link opens the same play in another tab", async ({ app, page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.open("X012");
  await app.stroke([3, 0]);
  await expect(app.figure("Moves")).toHaveText("1");
  await app.click("Copy link");
  await expect(page.locator("#share")).toHaveText("Copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const other = await context.newPage();
  await other.goto(link);
  await expect(other.locator("#board .piece:not(.gone)")).toHaveCount(2);
});

test("a reload at once after typing loses nothing", async ({ app, page }) => {
  await app.open("X012");
  await app.stroke([3, 0]);
  await app.view("Route");
  await page.locator("#route").fill("UURR(");
  await app.view("Edit");
  await app.source.fill('{"width": 3, "hei');
  await page.reload();

  await expect(app.source).toHaveValue('{"width": 3, "hei');
  await expect(page.locator("#source-error")).toBeVisible();
  await expect(app.pieces).toHaveCount(3);
  await app.view("Route");
  await expect(page.locator("#route")).toHaveValue("UURR(");
  await app.view("Play");
  await expect(app.pieces).toHaveCount(2);
});

test("Back returns to the play that the gallery replaced", async ({ app, page }) => {
  await app.open("name: Mine\nX012");
  await app.stroke([3, 0]);
  const mine = page.url();
  await page.getByRole("button", { name: "Eight" }).click();
  await expect(page.locator("#title")).toHaveText("Eight");
  await expect(page).not.toHaveURL(mine);
  await app.click("Copy link");
  await expect(page.locator("#share:text('Copied'), #notice:visible")).toBeVisible();
  await page.goBack();
  await expect(page.locator("#title")).toHaveText("Mine");
  await expect(app.pieces).toHaveCount(2);
});

const good = linkTo({ level: "name: A level with a name\nX012" });
const bomb = deflateSync(Buffer.alloc(100 << 20, " ")).toString("base64url");
const BAD_LINKS: Record<string, [link: string, message: string]> = {
  "that is cut short": [good.slice(0, -6), "damaged or cut short"],
  "with a changed letter": [
    `${good.slice(0, 30)}${good[30] === "A" ? "B" : "A"}${good.slice(31)}`,
    "damaged",
  ],
  "from a later version": [good.replace("#1.", "#2."), "version 2"],
  "of another page": ["/#section", "not a slideout link"],
  "that unpacks to 100 MiB": [`/#1.${bomb}`, "more than 8 MiB"],
  "without a level": [linkTo([1]), "holds no level"],
  "with a bad level": [linkTo({ level: "0?" }), "line 1, column 2"],
  "with a huge board": [linkTo({ level: '{"width":4096,"height":4096,"pieces":[]}' }), "at most"],
  "with an illegal move": [linkTo({ level: "01", moves: [{ piece: "0" }] }), "move 1 is illegal"],
  "with moves that are no moves": [linkTo({ level: "01", moves: [null] }), "moves cannot be read"],
};

for (const [name, [link, message]] of Object.entries(BAD_LINKS)) {
  test(`a link ${name} says so, and leaves a puzzle to play`, async ({ app, page }) => {
    await page.goto(link);
    await expect(app.notice).toContainText(message);
    await expect(app.status).toContainText("Clear the board");
  });
}

test("names and labels stay text", async ({ app, page }) => {
  const markup = '</text></title><img src=x class="injected">';
  const pieces = [
    { id: markup, cells: [[0, 0]], link: markup },
    { id: "__proto__", cells: [[1, 0]], directions: "L" },
  ];
  await app.open({ name: markup, width: 2, height: 1, pieces });
  await expect(page.locator("#title")).toHaveText(markup);
  await app.stroke([0, 0]);
  await expect(app.status).toContainText(`${markup} going right hits __proto__`);
  await app.view("Edit");
  await expect(page.locator("#mends")).toContainText(`remove ${markup}`);
  await expect(page.locator(".injected")).toHaveCount(0);
});
