/** The row of tools. It offers those that the level's rule has a use for. */

import type { Rule } from "slideout";
import { box, element, shape } from "../dom";
import { TOOLS, type Tool, type ToolName } from "./sketch";

interface Look {
  label: string;
  help: string;
  /** A path on a square of 24. */
  icon: string;
  only?: Rule;
}

const LOOKS: Record<ToolName, Look> = {
  block: {
    label: "Block",
    help: "Drag over empty cells to paint a block. Start on a block to grow it.",
    icon: "M4 4h8v8h8v8H4z",
  },
  snake: {
    label: "Snake",
    help: "Drag from the tail to the head.",
    icon: "M4 20v-6h7V7h9M16 3l4 4-4 4",
    only: "exit",
  },
  wall: {
    label: "Wall",
    help: "Drag to build walls. Start on a wall to remove them.",
    icon: "M3 5h18v14H3zM3 12h18M12 5v7M8 12v7M16 12v7",
  },
  deflector: {
    label: "Deflect",
    help: "Drag from a cell the way that it should turn snakes. Tap a deflector to make it one-use.",
    icon: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M8 14l4-5 4 5",
    only: "exit",
  },
  target: {
    label: "Target",
    help: "Drag a piece to where it must end, or off the board. Tap it to remove its target.",
    icon: "M6 21V4h13l-3 4 3 4H6",
    only: "slide",
  },
  turn: {
    label: "Turn",
    help: "Tap a piece to change its directions, or drag it the one way that it may go.",
    icon: "M20 12a8 8 0 1 1-3-6.2M18 2v5h-5",
  },
  erase: {
    label: "Erase",
    help: "Drag over pieces, walls and deflectors to remove them.",
    icon: "M9 20l-5-5L14 4l7 7-8 9zM9 10l7 7M13 20h8",
  },
};

export class Toolbox {
  readonly #radios = new Map<ToolName, HTMLInputElement>();
  #chosen: ToolName = "block";

  constructor() {
    for (const name of Object.keys(LOOKS) as ToolName[]) {
      const radio = element("input", { type: "radio", name: "tool", className: "unseen" });
      const icon = shape("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" });
      icon.append(shape("path", { d: LOOKS[name].icon }));
      radio.addEventListener("change", () => this.#choose(name));
      box("tools").append(element("label", {}, radio, icon, LOOKS[name].label));
      this.#radios.set(name, radio);
    }
  }

  get tool(): Tool {
    return TOOLS[this.#chosen];
  }

  offerFor(rule: Rule): void {
    const fits = (name: ToolName) => (LOOKS[name].only ?? rule) === rule;
    for (const [name, radio] of this.#radios)
      radio.parentElement?.toggleAttribute("hidden", !fits(name));
    this.#choose(fits(this.#chosen) ? this.#chosen : "block");
  }

  #choose(chosen: ToolName): void {
    this.#chosen = chosen;
    for (const [name, radio] of this.#radios) radio.checked = name === chosen;
    box("tool-help").textContent = LOOKS[chosen].help;
  }
}
