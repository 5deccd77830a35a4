import { defineConfig } from "vite";

export default defineConfig({
  // Relative addresses let the built page be served from any folder.
  base: "./",
  worker: { format: "es" },
});
