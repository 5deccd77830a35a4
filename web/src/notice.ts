/** The line that tells of a failure, or of something that is easy to overlook. */

import { box, messageOf, sentence } from "./dom";
import { Cancelled } from "./engine/messages";

export function notify(text: string): void {
  box("notice").hidden = false;
  box("notice-text").textContent = sentence(text);
}

export function clearNotice(): void {
  box("notice").hidden = true;
}

/** Shows a failure that no view has a place for. A cancelled call is no failure. */
export function report(error: unknown): void {
  if (!(error instanceof Cancelled)) notify(messageOf(error));
}
