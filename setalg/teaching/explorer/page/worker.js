// Runs setalg on Pyodide. A message is a request as JSON text, which is only ever passed to the engine as data.

const FOLDER = new URL("python/", location.href).href;

const START = `
import gc, sys
gc.set_threshold(100_000)
sys.dont_write_bytecode = True
sys.path.insert(0, "/packages")
from setalg.teaching.explorer.on_demand import Finder
sys.meta_path.append(Finder(unpack_now))
from setalg.teaching.explorer.engine import handle
handle`;

/** Why a package could not be fetched. An answer that was reached without it is not to be shown. */
let missing = "";

/** @param {string} name */
async function archive(name) {
  const response = await fetch(`${FOLDER}${name}.zip`);
  if (!response.ok) throw new Error(`${name}.zip: ${response.status}`);
  return response.arrayBuffer();
}

/**
 * An import cannot wait for a promise, and a worker may block.
 * @param {string} name
 */
function archiveNow(name) {
  missing = `${name}.zip did not arrive`;
  const request = new XMLHttpRequest();
  request.open("GET", `${FOLDER}${name}.zip`, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(missing);
  missing = "";
  return /** @type {ArrayBuffer} */ (request.response);
}

/** @param {unknown} error */
function giveUp(error) {
  postMessage({ unloaded: String(error instanceof Error ? error.message : error).slice(0, 120) });
}

async function pyodide() {
  // Not every host knows the type of a .wasm file, and Pyodide waits for ever if that file fails.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (source, imports) => {
    try {
      const typed = new Response((await source).body, { headers: { "Content-Type": "application/wasm" } });
      return await instantiateStreaming(typed, imports);
    } catch (error) {
      giveUp(error);
      throw error;
    }
  };
  const [loader, core] = await Promise.all([
    import(`${FOLDER}pyodide.js`),
    import(`${FOLDER}pyodide.asm.js`),
  ]);
  return loader.loadPyodide({ indexURL: FOLDER, createPyodideModule: core.default });
}

/** @returns {Promise<(request: string) => string>} */
async function start() {
  const [python, ...archives] = await Promise.all([pyodide(), archive("setalg"), archive("z3")]);
  /** @param {ArrayBuffer} content */
  const unpack = (content) => python.unpackArchive(content, "zip", { extractDir: "/packages" });
  for (const content of archives) unpack(content);
  python.globals.set("unpack_now", (/** @type {string} */ name) => unpack(archiveNow(name)));
  const handle = python.runPython(START);
  postMessage({ ready: true });
  return handle;
}

const started = start();
started.catch(giveUp);

addEventListener("message", async ({ data }) => {
  const handle = await started.catch(() => null);
  if (!handle) return;
  try {
    const reply = handle(data);
    postMessage(missing ? { unloaded: missing } : { reply });
  } catch {
    postMessage({ crashed: true });
  }
});
