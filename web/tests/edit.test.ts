import { readLevel } from "slideout";
import { expect, test } from "./playground";

const EDIT = { view: "edit" };
const EMPTY = { width: 5, height: 4, pieces: [] };

test("painting into a jam shows its ring, and a mend undoes it", async ({ app, page }) => {
  await app.open(EMPTY, EDIT);
  await app.tool("Snake");
  await app.stroke([0, 1], [1, 1]);
  await expect(app.verdict).toHaveText("Solvable in 1 move.");
  await app.stroke([4, 2], [4, 1], [3, 1]);
  await expect(app.verdict).toHaveText("Unsolvable: 1 and 2 block each other.");
  await expect(page.locator(".marks .blocker")).toHaveCount(2);

  await app.click("reverse 1");
  await expect(app.verdict).toHaveText("Solvable in 2 moves.");
  await expect(app.figure("Depth")).toHaveText("2");
  await app.click("Undo");
  await expect(app.verdict).toContainText("Unsolvable");
});

test("blocks, walls and deflectors are painted, turned and erased", async ({ app }) => {
  await app.open(EMPTY, EDIT);
  await app.stroke([0, 0], [2, 0]);
  await app.stroke([2, 0], [2, 1]);
  await app.tool("Wall");
  await app.stroke([4, 0], [4, 1]);
  await expect(app.verdict).toHaveText("Unsolvable: 1 meets a wall.");
  await app.tool("Turn");
  await app.stroke([0, 0]);
  await app.tool("Deflect");
  await app.stroke([1, 3], [0, 3]);
  await app.stroke([1, 3]);
  await app.expectLevel({
    pieces: [
      {
        cells: [
          [0, 0],
          [1, 0],
          [2, 0],
          [2, 1],
        ],
        directions: "D",
      },
    ],
    walls: [
      [4, 0],
      [4, 1],
    ],
    deflectors: [{ cell: [1, 3], direction: "L", once: true }],
  });
  await app.tool("Erase");
  await app.stroke([2, 0], [4, 0]);
  await app.expectLevel({ pieces: [], walls: [[4, 1]] });
});

test("targets are dragged under the slide rule, and a smaller board drops them", async ({
  app,
  page,
}) => {
  await app.open("AA..\n..B.\n....", EDIT);
  await page.getByLabel("Rule").selectOption("slide");
  await app.tool("Target");
  await app.stroke([1, 0], [3, 2]);
  await app.stroke([2, 1], [2, -1]);
  await app.expectLevel({ pieces: [{ target: [2, 2] }, { target: "out" }] });
  await expect(app.verdict).toHaveText("Solvable in 2 moves.");
  await app.type("height", "2");
  await page.locator("#height").press("Enter");
  await expect(app.verdict).toHaveText("Solvable in 1 move.");
  await expect(app.notice).toContainText("That removed 1 target.");
});

test("another rule keeps the directions that were stated", async ({ app, page }) => {
  await app.open("oooBAAoBoooooooo", EDIT);
  await page.getByLabel("Rule").selectOption("exit");
  await expect(app.notice).toContainText("That removed 1 target.");
  await page.getByLabel("Rule").selectOption("slide");
  await app.expectLevel({ rule: "slide", pieces: [{ directions: "LR" }, { directions: "UD" }] });
});

test("undo brings back the text that a stroke replaced", async ({ app, page }) => {
  await app.open(EMPTY, EDIT);
  await app.source.fill('{"name": "long work",');
  await app.stroke([0, 0]);
  await expect(app.verdict).toHaveText("Solvable in 1 move.");
  await app.click("Undo");
  await expect(app.source).toHaveValue('{"name": "long work",');
  await expect(page.locator("#source-error")).toBeVisible();
});

test("the keyboard paints", async ({ app }) => {
  await app.open(EMPTY, EDIT);
  await app.page.locator("#board").focus();
  await app.keys(" ", "ArrowRight", "ArrowDown", " ");
  await app.expectLevel({
    pieces: [
      {
        cells: [
          [0, 0],
          [1, 0],
          [1, 1],
        ],
      },
    ],
  });
});

test("bad text keeps the last good board and shows the error in place", async ({ app, page }) => {
  await app.open(EMPTY, EDIT);
  await app.source.fill("X12.\n..X2\n.3..");
  await expect(app.verdict).toHaveText("Solvable in 3 moves.");
  await app.source.fill("X12.\n.?X2\n.3..");
  await expect(page.locator("#source-error")).toContainText("Line 2, column 2");
  await expect(app.pieces).toHaveCount(3);
  await page.locator("#source-error mark").click();
  await app.keys(".");
  await expect(app.source).toHaveValue("X12.\n..X2\n.3..");
  await expect(page.locator("#source-error")).toBeHidden();
});

test("a dropped file is read as bytes: UTF-16, a pack, or not a level", async ({ app, page }) => {
  await app.open();
  await app.drop(Buffer.from("\ufeffname: Zoë\r\nX0.1\r\n\r\nname: Two\r\n012\r\n", "utf16le"));
  await expect(page.locator("#title")).toHaveText("Zoë");
  await app.levels.nth(1).click();
  await expect(app.verdict).toHaveText("Solvable in 3 moves.");

  await app.drop(Buffer.from('{"width": 2, "hieght": 2}'));
  await expect(page.locator("#source-error")).toContainText("height");
  await expect(app.source).toHaveValue('{"width": 2, "hieght": 2}');
  await app.click("Undo");
  await expect(app.pieces).toHaveCount(3);
});

test("JSON and SVG are exported, and an edit keeps meta digit for digit", async ({ app }) => {
  await app.open(
    '{"name": "My level!", "grid": ["0."], "meta": {"id": 12345678901234567890}}',
    EDIT,
  );
  await app.stroke([1, 0]);
  await expect(app.verdict).toHaveText("Solvable in 2 moves.");
  const [name, json] = await app.saved();
  expect(name).toBe("my-level.json");
  expect(readLevel(json).pieces).toHaveLength(2);
  expect(json).toContain("12345678901234567890");
  const [, svg] = await app.saved("Save SVG");
  expect(svg.match(/class="piece"/g)).toHaveLength(2);
});

test("text that has two readings asks for its format", async ({ app, page }) => {
  await app.open(EMPTY, EDIT);
  await app.source.fill("...BAA.B........\n..B.AAB.........");
  await expect(page.locator("#source-error")).toContainText("one wide grid or several");
  await page.getByLabel("Read it as").selectOption("rush-hour");
  await expect(page.locator("#subtitle")).toContainText("4 × 4");
  await expect(app.levels).toHaveCount(2);
});

test("a text with two readings has a button for each", async ({ app, page }) => {
  await app.open(EMPTY, EDIT);
  await app.source.fill("1 2 3\n4 5 6\n7 0 8");
  await page.locator("#source-warnings").getByRole("button", { name: "Read it as tiles" }).click();
  await expect(app.verdict).toHaveText("Solvable in 1 move.");
  await app.click("Undo");
  await expect(page.locator("#source-error")).toContainText("numbered tiles");
  await page.locator("#source-warnings").getByRole("button", { name: "Read it as grid" }).click();
  await expect(app.verdict).toHaveText("Solvable in 9 moves.");
});

test("a file that is not UTF-8 is refused, and replaces nothing", async ({ app, page }) => {
  await app.open('{"name": "Mine", "grid": ["0."]}', EDIT);
  await app.drop(Buffer.from("name: Zoë\nX0.1\n", "latin1"));
  await expect(app.notice).toContainText("Save it as UTF-8");
  await expect(page.locator("#title")).toHaveText("Mine");
});

test("a car that is dragged off the right edge must get there", async ({ app }) => {
  await app.open({ ...EMPTY, rule: "slide" }, EDIT);
  await app.tool("Car");
  await app.stroke([0, 1], [1, 1]);
  await app.stroke([3, 0], [3, 1]);
  await app.tool("Target");
  await app.stroke([1, 1], [5, 1]);
  await app.expectLevel({ pieces: [{ directions: "LR", target: [3, 1] }, { directions: "UD" }] });
  await expect(app.verdict).toHaveText("Solvable in 2 moves.");
});

test("doors, layers, keys and locks are painted, and a lock goes with its key", async ({
  app,
  page,
}) => {
  await app.open({ ...EMPTY, rule: "slide" }, EDIT);
  await page.locator("#brush-color").selectOption("red");
  await app.stroke([0, 0]);
  await app.stroke([2, 2]);
  await app.tool("Door");
  await app.stroke([4, 0], [4, 1], [5, 1]);
  await page.locator("#brush-color").selectOption("blue");
  await app.stroke([1, 3]);
  await app.tool("Layer");
  await app.stroke([2, 2]);
  await app.tool("Key");
  await app.stroke([0, 0]);
  await app.tool("Lock");
  await page.locator("#brush-counter").selectOption("key1");
  await app.stroke([1, 3]);
  await app.expectLevel({
    pieces: [{ color: "red", gives: ["key1"] }, { color: ["red", "blue"] }],
    doors: [
      { side: "R", colors: ["red"] },
      { cells: [[1, 3]], side: "D", colors: ["blue"], needs: { key1: 1 } },
    ],
  });
  await expect(app.verdict).toHaveText("Solvable in 3 moves.");
  await app.tool("Erase");
  await app.stroke([0, 0]);
  await expect(app.notice).toContainText("key1");
  await expect(page.locator("#board .door")).toHaveCount(2);
  await expect(page.locator("#board .lock")).toHaveCount(0);
});

test("a glide level gets fences, floors, goals and a limit, which exit has no use for", async ({
  app,
  page,
}) => {
  await app.open(EMPTY, EDIT);
  await expect(page.locator("#tools label", { hasText: "Fence" })).toBeHidden();
  await page.locator("#rule").selectOption("glide");
  await page.locator("#edge").selectOption("closed");
  await app.stroke([0, 0]);
  await app.tool("Fence");
  await app.stroke([2, 0], [3, 0]);
  await app.tool("Goal");
  await app.stroke([2, 2]);
  await app.tool("Floor");
  await page.locator("#brush-color").selectOption("green");
  await app.stroke([2, 3]);
  await expect(app.verdict).toHaveText("Solvable in 2 moves.");
  await app.type("move-limit", "1");
  await expect(app.verdict).toContainText("Unsolvable");
  await page.locator("#rule").selectOption("exit");
  await expect(app.notice).toContainText("That removed 1 fence, 1 floor, 1 goal.");
});
