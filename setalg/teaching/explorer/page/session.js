// Keeps the answers in step with the text: decides what to ask the engine next, and drops what is out of date.
/** @import { Answer, Engine, Picture, Reply, Request, Row } from "./types" */
import { Interruption, Outage } from "./engines.js";

/** In milliseconds: the pause in typing before anything is asked, and the wait before an engine is tried again. */
const PAUSE = 300;
const RETRY = 3000;
/** A request that has taken this long is slow. It is stopped if its text has changed, and goes last next time. */
const PATIENCE = 3000;
/** After this long, a row makes way for those that wait behind it. That costs a new engine. */
const TURN = 10_000;

/**
 * @typedef {object} Job
 * @property {Request} request
 * @property {string} doing What the status bar says meanwhile.
 * @property {(reply: Reply) => void} finish
 * @property {Row} [row] The row that it settles.
 */

export class Session {
  /** The rows of the present text, or null until they are known. @type {Row[] | null} */
  rows = null;
  isSheet = false;
  /** Why the text as a whole has no rows. @type {Answer | null} */
  failure = null;
  /** Why setalg cannot be reached. */
  outage = "";
  /** @type {Job | null} */
  running = null;

  #engine;
  /** How long the engine has worked on the running job. */
  #waited = 0;
  #onChange;
  #content = { text: "", sheet: "" };
  #line = 1;
  #room = 5;
  /** What the user asked for outright. It goes first, and outlives an edit. @type {Job[]} */
  #errands = [];
  /** @type {Set<string>} */
  #slow = new Set();
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #pause;

  /**
   * @param {Engine} engine
   * @param {() => void} onChange
   */
  constructor(engine, onChange) {
    this.#engine = engine;
    this.#onChange = onChange;
  }

  get ready() {
    return this.#engine.ready;
  }

  /** A new engine takes a while to start, so a job that has only just begun is left to finish. */
  get stoppable() {
    return !!this.running && this.#waited >= 500;
  }

  /** The row at the cursor; or else the main one, or the first that has something to say. */
  get selected() {
    const rows = this.rows ?? [];
    const here = rows.filter((row) => this.#atCursor(row));
    const among = here.length ? here : rows;
    return among.find((row) => row.main) ?? among.find((row) => row.answer?.status !== "quiet") ?? among[0];
  }

  /** @param {Row} row */
  #atCursor(row) {
    return row.first <= this.#line && this.#line <= row.last;
  }

  /**
   * @param {string} text
   * @param {string} sheet
   */
  edit(text, sheet) {
    [this.#content, this.rows, this.failure] = [{ text, sheet }, null, null];
    this.#goOnAfter(PAUSE);
    this.#onChange();
  }

  /** @param {number} line */
  select(line) {
    this.#line = line;
    this.#advance();
  }

  /** @param {number} inches The room for a picture. */
  resize(inches) {
    if (inches === this.#room) return;
    this.#room = inches;
    for (const row of this.rows ?? []) row.pictures = undefined;
    this.#advance();
  }

  /**
   * @param {Request} request
   * @param {string} doing
   * @returns {Promise<Reply>}
   */
  errand(request, doing) {
    return new Promise((finish) => {
      this.#errands.push({ request, doing, finish });
      this.#advance();
    });
  }

  stop() {
    if (this.stoppable) this.#engine.stop();
  }

  /** @param {Row} row */
  runAgain(row) {
    [row.answer, row.pictures] = [null, undefined];
    this.#advance();
  }

  /** @param {number} delay */
  #goOnAfter(delay) {
    clearTimeout(this.#pause);
    this.#pause = setTimeout(() => {
      this.#pause = undefined;
      this.#advance();
    }, delay);
  }

  #advance() {
    if (!this.running) {
      const job = this.#errands[0] ?? (this.#pause ? undefined : this.#nextJob());
      if (job) void this.#run(job);
    }
    this.#onChange();
  }

  /** @param {Job} job */
  async #run(job) {
    const [content, isErrand] = [this.#content, job === this.#errands[0]];
    const outdated = () => !isErrand && content !== this.#content;
    let madeWay = false;
    this.#waited = 0;
    const watch = setInterval(() => {
      this.#waited = this.ready ? this.#waited + 250 : 0;
      if (this.#waited >= PATIENCE && job.row) this.#slow.add(job.row.text);
      madeWay ||= this.#waited >= TURN && !!job.row && this.#holdsUpOthers();
      if (madeWay || (this.#waited >= PATIENCE && outdated())) this.stop();
      this.#onChange();
    }, 250);
    this.running = job;
    const reply = await this.#ask(job.request);
    clearInterval(watch);
    this.running = null;
    if (isErrand) this.#errands.shift();
    if (reply && job.row && !reply.failure && this.#waited < PATIENCE) this.#slow.delete(job.row.text);
    if (reply && !outdated() && !madeWay) job.finish(reply);
    else if (isErrand) job.finish({ failure: interrupted(this.outage) });
    this.#advance();
  }

  /** Whether a row waits that is not known to be slow. */
  #holdsUpOthers() {
    return !!this.rows?.some((row) => !row.answer && !this.#slow.has(row.text));
  }

  /**
   * The reply, or null if setalg cannot be reached. Then no answer stands until it can.
   * @param {Request} request
   * @returns {Promise<Reply | null>}
   */
  async #ask(request) {
    try {
      const reply = await this.#engine.ask(request);
      this.outage = "";
      return reply;
    } catch (error) {
      if (error instanceof Interruption) return { failure: interrupted(error.message) };
      if (!(error instanceof Outage)) throw error;
      [this.outage, this.rows] = [error.message, null];
      this.#goOnAfter(RETRY);
      return null;
    }
  }

  /**
   * The outline; then the answers; then the pictures. The row at the cursor goes first. The classification of c,
   * which nobody asked for outright, goes after the other rows, and the slow ones go last.
   * @returns {Job | undefined}
   */
  #nextJob() {
    const { rows, selected } = this;
    if (!rows) return this.#outlineJob();
    const rank = (/** @type {Row} */ row) => (this.#atCursor(row) ? 0 : row.main ? 2 : 1);
    const open = rows.filter((row) => !row.answer).sort((first, second) => rank(first) - rank(second));
    const row = open.find(({ text }) => !this.#slow.has(text)) ?? open[0];
    if (!row) return selected && !selected.answer?.interrupted ? this.#pictureJob(selected, rows) : undefined;
    return {
      request: { task: "answer", ...this.#content, row: rows.indexOf(row) },
      doing: `Working on line ${row.first}…`,
      row,
      finish: ({ value, failure }) => {
        row.answer = failure ?? /** @type {Answer} */ (value);
      },
    };
  }

  /** @returns {Job} */
  #outlineJob() {
    return {
      request: { task: "outline", ...this.#content },
      doing: "Reading…",
      finish: ({ value, failure }) => {
        const outline = /** @type {{ rows: Row[], isSheet: boolean } | undefined} */ (value);
        [this.rows, this.isSheet, this.failure] = [outline?.rows ?? [], !!outline?.isSheet, failure ?? null];
      },
    };
  }

  /**
   * @param {Row} row
   * @param {Row[]} rows
   * @returns {Job | undefined}
   */
  #pictureJob(row, rows) {
    const about = { ...this.#content, row: rows.indexOf(row) };
    if (!row.pictures) {
      return {
        request: { task: "pictures", ...about },
        doing: "Drawing…",
        finish: ({ value }) => {
          const named = /** @type {[string, string][]} */ (value ?? []);
          row.pictures = named.map(([name, heading]) => /** @type {Picture} */ ({ name, heading }));
        },
      };
    }
    const picture = row.pictures.find(({ html }) => html === undefined);
    if (!picture) return undefined;
    return {
      request: { task: "picture", ...about, name: picture.name, room: this.#room },
      doing: "Drawing…",
      finish: ({ value, failure }) => {
        picture.html = /** @type {string | undefined} */ (value) ?? "";
        if (failure?.interrupted) for (const other of row.pictures ?? []) other.html ??= "";
      },
    };
  }
}

/**
 * @param {string} why
 * @returns {Answer}
 */
function interrupted(why) {
  const paragraph = Object.assign(document.createElement("p"), { textContent: `No answer. ${why}` });
  return { status: "undecided", brief: "stopped", html: paragraph.outerHTML, interrupted: true };
}
