/** Plays the gallery's 40 x 40 level while it is fullest, and times each tap up to its frame. */

import { readFileSync } from "node:fs";
import { solve, type Level } from "slideout";
import { expect, test } from "./playground";

const TAPS = 60;
const PAUSE_BETWEEN_TAPS_MS = 150;

function summary(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number) => sorted[Math.floor((sorted.length - 1) * share)]?.toFixed(1) ?? "";
  return `median ${at(0.5)} ms, 95th percentile ${at(0.95)} ms, worst ${at(1)} ms (${times.length})`;
}

test("tap to painted frame", async ({ app, page }) => {
  const level = JSON.parse(readFileSync("src/gallery/levels/crowd.json", "utf8")) as Level;
  expect(level.pieces.length).toBeGreaterThanOrEqual(300);
  await app.open(level);
  await expect(page.locator("#gallery button")).toHaveCount(16);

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

  // The page thread's own time, which other programs on the machine do not inflate.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const points = [];
  for (const move of solve(level).moves.slice(0, TAPS)) {
    const head = level.pieces.find(({ id }) => id === move.piece)?.path?.[0];
    points.push(await app.pointOf(head ?? [-1, -1]));
  }
  const busyMs = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * (metrics.find(({ name }) => name === "TaskDuration")?.value ?? NaN);
  };

  const busyBefore = await busyMs();
  for (const point of points) {
    await page.mouse.click(...point);
    await page.waitForTimeout(PAUSE_BETWEEN_TAPS_MS);
  }
  const busy = (await busyMs()) - busyBefore;
  await expect(app.pieces).toHaveCount(level.pieces.length - TAPS);
  const { taps, frames } = await record.jsonValue();
  console.log(`tap to painted frame: ${summary(taps)}\nbetween frames: ${summary(frames)}`);
  console.log(`CPU time of the page's thread: ${(busy / frames.length).toFixed(1)} ms a frame`);
});
