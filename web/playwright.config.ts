import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const PORT = Number(process.env.PORT ?? 4179);

/** `CHROMIUM`, else one on the path, else the one that `npx playwright install` fetches. */
const chromium =
  process.env.CHROMIUM ??
  process.env.PATH?.split(delimiter)
    .flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium-browser")])
    .find(existsSync);

export default defineConfig({
  testDir: "tests",
  forbidOnly: true,
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "list",
  use: {
    baseURL: `http://127.0.0.1:${PORT}`,
    launchOptions: { executablePath: chromium, args: ["--disable-gpu", "--disable-quic"] },
  },
  projects: [
    { name: "scenarios", testMatch: "*.test.ts" },
    { name: "bench", testMatch: "*.bench.ts" },
  ],
  webServer: { command: `vite preview --host 127.0.0.1 --port ${PORT} --strictPort`, port: PORT },
});
