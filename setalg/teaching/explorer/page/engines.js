// The two ways to reach setalg. Each answers one request at a time, and can be stopped at any moment.
/** @import { Engine, Reply, Request } from "./types" */

/** A request was stopped, or its engine ended. The next request gets a new one. */
export class Interruption extends Error {}

/** setalg cannot be reached. The message says why, and what to do. */
export class Outage extends Error {}

const STOPPED = "It was stopped.";
const ENDED = "setalg ended while it worked on this, perhaps for lack of memory.";

/**
 * The installed setalg, behind `setalg explore`.
 * @implements {Engine}
 */
export class ServerEngine {
  ready = true;
  #page = this.#freshName();
  #abort = new AbortController();

  constructor() {
    addEventListener("pagehide", () => this.stop());
  }

  #freshName() {
    return Math.random().toString(36).slice(2);
  }

  /** @param {Request} request */
  async ask(request) {
    const { signal } = this.#abort;
    try {
      const response = await fetch(`ask/${this.#page}`, {
        method: "POST",
        body: JSON.stringify(request),
        signal,
      });
      if (response.ok) return /** @type {Reply} */ (await response.json());
    } catch {
      if (signal.aborted) throw new Interruption(STOPPED);
      throw new Outage(
        "The server has stopped, so there are no answers. Run setalg explore again, and this page goes on by itself.",
      );
    }
    throw new Interruption(ENDED);
  }

  stop() {
    this.#abort.abort();
    navigator.sendBeacon(`stop/${this.#page}`);
    [this.#page, this.#abort] = [this.#freshName(), new AbortController()];
  }
}

/**
 * setalg on Pyodide, in a worker, so that typing never waits for it.
 * @implements {Engine}
 */
export class BrowserEngine {
  ready = false;
  /** @type {Worker | null} */
  #worker = null;
  /** @type {{ resolve(reply: Reply): void, reject(error: Error): void } | null} */
  #waiting = null;

  /** @param {Request} request */
  ask(request) {
    return /** @type {Promise<Reply>} */ (
      new Promise((resolve, reject) => {
        if (typeof WebAssembly !== "object" || typeof Worker !== "function") {
          throw new Outage(
            "This browser lacks WebAssembly or workers, so there are no answers. You can still edit.",
          );
        }
        this.#waiting = { resolve, reject };
        this.#worker ??= this.#start();
        this.#worker.postMessage(JSON.stringify(request));
      })
    );
  }

  #start() {
    const worker = new Worker("worker.js", { type: "module" });
    worker.onmessage = ({ data }) => {
      if (data.ready) this.ready = true;
      else if (data.reply) this.#waiting?.resolve(JSON.parse(data.reply));
      else this.#end(data.unloaded ? this.#outage(data.unloaded) : new Interruption(ENDED));
    };
    worker.onerror = (event) => this.#end(this.#outage(event.message ?? "the worker did not load"));
    return worker;
  }

  /** @param {string} cause */
  #outage(cause) {
    return new Outage(
      `setalg could not be loaded (${cause}), so there are no answers. The page keeps trying.`,
    );
  }

  /** @param {Error} error */
  #end(error) {
    this.#worker?.terminate();
    [this.ready, this.#worker] = [false, null];
    this.#waiting?.reject(error);
  }

  stop() {
    this.#end(new Interruption(STOPPED));
  }
}
