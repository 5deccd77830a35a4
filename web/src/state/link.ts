/**
 * The fragment of a share link: `#1.` and the state as JSON, in zlib, in base64url.
 *
 * Links are stored data. A change that version 1 cannot read needs a new number, and this reader
 * stays. zlib's checksum tells a damaged link from another level.
 */

import { toStored, type Stored } from "./state";

const VERSION = "1";
/** The most that a link may unpack to, since a short one can hold gigabytes. */
const MAX_BYTES = 8 << 20;
/** Browsers refuse addresses of 2 MiB. */
const MAX_LENGTH = 1 << 20;

/** The fragment for a state, or nothing if it does not fit into a link. */
export async function writeLink(state: Stored): Promise<string | undefined> {
  const json = new Blob([JSON.stringify(state)]);
  if (json.size > MAX_BYTES) return undefined;
  const packed = new Response(json.stream().pipeThrough(new CompressionStream("deflate")));
  const bytes = new Uint8Array(await packed.arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const link = `#${VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
  return link.length > MAX_LENGTH ? undefined : link;
}

export async function readLink(fragment: string): Promise<Stored> {
  const [, version, payload = ""] = /^#(\d{1,4})\.(.*)$/s.exec(fragment) ?? [];
  if (version === undefined) throw new Error("it is not a slideout link");
  if (version !== VERSION)
    throw new Error(`it is of version ${version}; this page reads version 1`);
  let data: unknown;
  try {
    data = JSON.parse(await unpack(payload));
  } catch (cause) {
    if (cause instanceof TooLarge) throw cause;
    throw new Error("it is damaged or cut short", { cause });
  }
  return toStored(data);
}

class TooLarge extends Error {}

function unpack(payload: string): Promise<string> {
  const binary = atob(payload.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = Uint8Array.from(binary, (byte) => byte.charCodeAt(0));
  return readText(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate")));
}

async function readText(stream: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<string> {
  const reader = stream.getReader();
  const chunks = [];
  let size = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    size += next.value.length;
    if (size > MAX_BYTES) {
      await reader.cancel();
      throw new TooLarge(`it unpacks to more than ${MAX_BYTES >> 20} MiB`);
    }
    chunks.push(next.value);
  }
  return new Blob(chunks).text();
}
