/** The gallery's levels. */

import crowd from "./levels/crowd.json?raw";
import eight from "./levels/eight.txt?raw";
import firstSteps from "./levels/first-steps.json?raw";
import gridlock from "./levels/gridlock.json?raw";
import heart from "./levels/heart.json?raw";
import lastTurn from "./levels/last-turn.json?raw";
import narrowDoor from "./levels/narrow-door.txt?raw";
import timber from "./levels/timber.json?raw";
import warehouse from "./levels/warehouse.json?raw";

export const FIRST_PUZZLE = firstSteps;

export const PUZZLES = [
  { kind: "snakes", text: firstSteps },
  { kind: "wooden blocks", text: timber },
  { kind: "can be lost", text: lastTurn },
  { kind: "links, deflectors", text: heart },
  { kind: "Rush Hour", text: gridlock },
  { kind: "Klotski", text: warehouse },
  { kind: "a way out", text: narrowDoor },
  { kind: "many targets", text: eight },
  { kind: "40 × 40", text: crowd },
];
