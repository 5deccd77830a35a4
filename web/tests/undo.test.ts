import { expect, test } from "./playground";

const EDIT = { view: "edit" };
const ROW = { width: 5, height: 4, pieces: [{ id: "a", cells: [[4, 0]] }] };

test("a typed width is one step, and Ctrl+Z is never the browser's own", async ({ app, page }) => {
  await app.open(ROW, EDIT);
  await app.type("width", "12");
  await expect(page.locator("#subtitle")).toContainText("12 × 4 · 1 piece");
  await app.stroke([9, 2]);
  await expect(app.pieces).toHaveCount(2);
  await app.keys("ControlOrMeta+z");
  await expect(app.pieces).toHaveCount(1);
  await expect(page.locator("#width")).toHaveValue("12");
  await page.locator("#width").focus();
  await app.keys("ControlOrMeta+z");
  await expect(page.locator("#width")).toHaveValue("5");
  await app.keys("ControlOrMeta+Shift+z", "ControlOrMeta+y");
  await expect(page.locator("#subtitle")).toContainText("12 × 4 · 2 pieces");
});

test("a refused size or rule does not stay in the form", async ({ app, page }) => {
  await app.open({ ...ROW, width: 70 }, EDIT);
  await page.locator("#rule").selectOption("slide");
  await expect(app.notice).toContainText("64");
  await expect(page.locator("#rule")).toHaveValue("exit");
  await app.type("width", "300");
  await app.keys("Enter");
  await expect(page.locator("#width")).toHaveValue("70");
  await expect(page.locator("#subtitle")).toContainText("70 × 4 · 1 piece");
  await expect(app.notice).toContainText("256");
  await expect(app.notice).not.toContainText("64");
  await expect(page.locator("#edit-undo")).toHaveAttribute("aria-disabled", "true");
});

test("a refusal is told even if Enter comes before the typing is applied", async ({
  app,
  page,
}) => {
  await app.open(ROW, EDIT);
  await page.locator("#width").evaluate((field: HTMLInputElement) => {
    for (field.value of ["3", "30", "300"]) field.dispatchEvent(new Event("input"));
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  });
  await expect(page.locator("#width")).toHaveValue("5");
  await expect(app.notice).toBeVisible();
  await expect(app.notice).toContainText("256");
});

test("an error in the text has no verdict, is saved as typed, and is undone", async ({ app }) => {
  await app.open(ROW, EDIT);
  await expect(app.verdict).toHaveText("Solvable in 1 move.");
  await app.source.focus();
  await app.keys("ControlOrMeta+Home", "ArrowRight", "?");
  await expect(app.verdict).toHaveText("The text has an error, so there is no verdict.");
  const [, text] = await app.saved();
  expect(text).toMatch(/^\{\?/);
  await expect(app.notice).toContainText("level 1 has an error");
  await app.keys("ControlOrMeta+z");
  await expect(app.verdict).toHaveText("Solvable in 1 move.");
});

test("pasted text joins the pack, and Undo takes it out", async ({ app, page }) => {
  await app.open({ ...ROW, name: "oooBAAoBoooooooo" }, EDIT);
  await page.locator("#name").focus();
  await app.keys("ControlOrMeta+a", "ControlOrMeta+c");
  await page.locator("#board").focus();
  await app.keys("ControlOrMeta+v");
  await expect(app.verdict).toHaveText("Solvable in 2 moves.");
  await expect(app.levels).toHaveCount(2);
  await app.keys("z");
  await expect(app.levels).toHaveCount(1);
  await expect(app.verdict).toHaveText("Solvable in 1 move.");
});

test("undoing an edit brings back the play that it ended", async ({ app }) => {
  await app.open("X012.", { ...EDIT, moves: [{ piece: "2" }] });
  await app.stroke([4, 0]);
  await expect(app.pieces).toHaveCount(4);
  await app.keys("z");
  await app.view("Play");
  await expect(app.figure("Moves")).toHaveText("1");
});
