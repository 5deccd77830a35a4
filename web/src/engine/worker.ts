/** The worker: runs each call that it is sent, in order. */

import { init, SlideoutError } from "slideout";
import { calls } from "./calls";
import type { Reply, Request } from "./messages";

const ready = init();

async function answer({ name, args }: Request): Promise<Reply> {
  try {
    await ready;
    return { value: (calls[name] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    if (!(error instanceof SlideoutError)) {
      return { fault: { message: error instanceof Error ? error.message : String(error) } };
    }
    const { message, line, column, excerpt } = error;
    return { fault: { message, line, column, excerpt } };
  }
}

onmessage = async ({ data }: MessageEvent<Request>) => postMessage(await answer(data));
