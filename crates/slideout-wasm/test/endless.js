/**
 * Thirty-five tiles to be put in reverse order: impossible, but no search can get to the end.
 * @type {import("slideout").Level}
 */
export const ENDLESS = {
  width: 6,
  height: 6,
  rule: "slide",
  pieces: Array.from({ length: 35 }, (_, n) => ({
    id: String(n),
    cells: [[n % 6, Math.floor(n / 6)]],
    target: [(34 - n) % 6, Math.floor((34 - n) / 6)],
  })),
};
