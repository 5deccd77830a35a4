/** The worker: runs each call that it is sent, in order. */

import { init } from "slideout";
import { calls } from "./calls";
import { detailsOf, type Reply, type Request } from "./messages";

const ready = init();

async function answer({ name, args }: Request): Promise<Reply> {
  try {
    await ready;
    return { value: (calls[name] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    return { fault: error instanceof Error ? detailsOf(error) : { message: String(error) } };
  }
}

onmessage = async ({ data }: MessageEvent<Request>) => postMessage(await answer(data));
