// Runs deckpress off the page's thread. Its first message is the compiled program, and the rest are orders.

/** @import { Drop, Order, Outcome } from "../types.js" */
import init, { Previewer } from "./deckpress.js";

const MOST_MEGABYTES = 512;

/** @type {Promise<Previewer>} */
let started;

/** @param {string} reason */
const refusal = (reason) => ({ refused: { reason, can_skip: false } });

/**
 * @param {Previewer} previewer
 * @param {Drop} drop
 * @param {Drop["files"]} fonts The site's own.
 * @returns {Promise<Outcome>}
 */
async function open(previewer, { files, shipped }, fonts) {
  const bytes = files.reduce((sum, [, file]) => sum + Math.min(file.size, previewer.enoughBytes), 0);
  if (bytes > MOST_MEGABYTES * 2 ** 20) {
    return refusal(`these files come to more than ${MOST_MEGABYTES} MB; choose only the game's own`);
  }
  /** @type {[string, Uint8Array<ArrayBuffer>][]} */
  const read = [];
  for (const [path, file] of [...files, ...fonts]) {
    const contents = await file
      .slice(0, previewer.enoughBytes)
      .arrayBuffer()
      .catch(() => null);
    if (!contents) return refusal(`${path} cannot be read; choose it again`);
    read.push([path, new Uint8Array(contents)]);
  }
  for (const [path, contents] of read) previewer.add(path, contents);
  const reason = previewer.open(shipped, Date.now());
  if (reason) return refusal(reason);
  // A browser cannot read a file again once it has changed on disk, so the page keeps these copies.
  return { copies: read.slice(0, files.length).map(([path, contents]) => [path, new Blob([contents])]) };
}

/**
 * @param {Previewer} previewer
 * @param {string} request
 * @returns {Promise<Outcome>}
 */
async function ask(previewer, request) {
  const reply = previewer.ask(request);
  const { status, contentType, fileName, written } = reply;
  const body = new Blob([reply.intoBody()], { type: contentType });
  if (status !== 200) return { refused: JSON.parse(await body.text()) };
  return {
    reply: { body, fileName },
    written: written.map((path) => [path, new Blob([previewer.read(path) ?? ""])]),
  };
}

/** @param {MessageEvent<WebAssembly.Module | Order>} event */
self.onmessage = async ({ data }) => {
  try {
    if ("drop" in data) postMessage(await open(await started, data.drop, data.fonts));
    else if ("request" in data) postMessage(await ask(await started, data.request));
    else {
      started = init({ module_or_path: data }).then(() => new Previewer());
      await started;
    }
  } catch (cause) {
    postMessage({ crash: String(cause) });
  }
};
