// A whole file in the part of an address after #, which a browser never sends to the host.
/** @import { Content } from "./types" */

/** The most bytes that are read from a file or a link. */
export const LARGEST = 2 ** 21;

function checkSupport() {
  if (typeof CompressionStream !== "function") {
    throw new Error("This browser cannot pack or unpack a link. Use Save and Open.");
  }
}

/** @param {Content} content */
export async function linkTo({ name, text, sheet }) {
  checkSupport();
  const packed = new Blob([JSON.stringify({ name, text, sheet })])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const code = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return `${location.origin}${location.pathname}#file=${code.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/**
 * @param {string} code What follows #file= in a link.
 * @returns {Promise<Content>}
 */
export async function contentOf(code) {
  checkSupport();
  try {
    const bytes = Uint8Array.from(atob(code.replaceAll("-", "+").replaceAll("_", "/")), (one) =>
      one.charCodeAt(0),
    );
    const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
    const { name, text, sheet } = await new Response(unpacked.pipeThrough(bounded())).json();
    if ([name, text, sheet].every((part) => typeof part === "string"))
      return { name: name.slice(0, 80), text, sheet };
  } catch {
    // Every way to fail has the one message below.
  }
  throw new Error("This link is damaged, cut short or too large, so its file cannot be opened.");
}

/** A short link can unpack to any size. */
function bounded() {
  let size = 0;
  return new TransformStream({
    transform(chunk, controller) {
      size += chunk.length;
      if (size > LARGEST) controller.error();
      else controller.enqueue(chunk);
    },
  });
}
