/** Clears the gallery's 40 x 40 level by taps, and times each from the tap to the frame after it. */

import { readFileSync } from "node:fs";
import { solve, type Level } from "slideout";
import { expect, test } from "./playground";

const PAUSE_BETWEEN_TAPS_MS = 150;

function summary(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.floor((sorted.length - 1) * share)]?.toFixed(1) ?? "";
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms (${times.length})`;
}

test("tap to painted frame", async ({ app, page }) => {
  test.setTimeout(300_000);
  const level = JSON.parse(readFileSync("src/gallery/levels/crowd.json", "utf8")) as Level;
  expect(level.pieces.length).toBeGreaterThanOrEqual(300);
  await app.open(level);
  await expect(page.locator("#gallery button")).toHaveCount(9);

  const record = await page.evaluateHandle(() => {
    const times = { taps: [] as number[], frames: [] as number[] };
    let tapped = 0;
    addEventListener("pointerup", (event) => (tapped = event.timeStamp), true);
    // A task queued from a frame's callback runs once that frame has been painted.
    const afterPaint = () => setTimeout(() => times.taps.push(performance.now() - tapped));
    const observer = new MutationObserver(() => requestAnimationFrame(afterPaint));
    observer.observe(document.querySelector("#play-figures") ?? document, { childList: true });
    const frame = (last: number) =>
      requestAnimationFrame((now) => {
        if (tapped) times.frames.push(now - last);
        frame(now);
      });
    frame(0);
    return times;
  });

  for (const move of solve(level).moves) {
    await app.stroke(level.pieces.find(({ id }) => id === move.piece)?.path?.[0] ?? [-1, -1]);
    await page.waitForTimeout(PAUSE_BETWEEN_TAPS_MS);
  }
  await expect(app.status).toHaveText(`Solved in ${level.pieces.length} moves!`);
  const { taps, frames } = await record.jsonValue();
  console.log(`tap to painted frame: ${summary(taps)}\nbetween frames: ${summary(frames)}`);
});
