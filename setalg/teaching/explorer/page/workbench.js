// The open file: its editor, its answers and its place on the shelf.
/** @import { Catalogue, Content, Download, Example, Work } from "./types" */
import { byId, notify, saveFile } from "./dom.js";
import { Editor } from "./editor.js";
import { BrowserEngine, ServerEngine } from "./engines.js";
import { showNothing, showRow } from "./panel.js";
import { Session } from "./session.js";
import * as shelf from "./shelf.js";

/** @type {Record<Download, string>} */
const ENDINGS = { certificate: ".json", report: ".html", proof: ".tex", lean: ".lean" };

export class Workbench {
  /** An example has no id until it is changed. It then becomes a file of the user's own. @type {Work} */
  work = { id: "", name: "", text: "", sheet: "", changed: 0 };
  /** Whether the browser refused to keep the last change. */
  unsaved = false;

  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    const inBrowser = catalogue.engine === "browser";
    this.session = new Session(inBrowser ? new BrowserEngine() : new ServerEngine(), () => this.#render());
    this.editor = new Editor(byId("editor"), catalogue, {
      edited: () => {
        this.change({ text: this.editor.text });
        this.session.edit(this.work.text, this.work.sheet);
      },
      moved: () => this.session.select(this.editor.line),
    });
    shelf.watch((work) => {
      if (work.id === this.work.id) this.open(work);
    });
  }

  /**
   * @param {Work} work
   * @param {string} [place] How to find it again after a reload.
   */
  open(work, place = `file ${work.id}`) {
    this.editor.load(work.text);
    this.work = { ...work, text: this.editor.text };
    /** @type {HTMLInputElement} */ (byId("name")).value = work.name;
    shelf.remember("open", place);
    notify("file", "");
    this.#showSaved();
    showNothing(null, "");
    this.session.isSheet = false;
    this.session.edit(this.work.text, work.sheet);
    this.session.select(1);
  }

  /** @param {Content} content It goes on the shelf, unless it is empty or there already. */
  adopt(content) {
    const same = shelf.all().find((work) => work.text === content.text && work.sheet === content.sheet);
    this.open(
      same && content.text ? same : { ...content, id: "", changed: 0 },
      same && content.text ? undefined : "",
    );
    if (content.text && !same) this.change({});
  }

  /** @param {Example} example */
  openExample({ key, name, text, form }) {
    const content = form ? { text: form, sheet: text } : { text, sheet: "" };
    this.open({ id: "", name, ...content, changed: 0 }, `example ${key}`);
  }

  /** @param {Partial<Content>} change */
  change(change) {
    const id = this.work.id || `${Date.now().toString(36)}${Math.random().toString(36).slice(2, 8)}`;
    this.work = { ...this.work, ...change, id, changed: Date.now() };
    this.unsaved = !shelf.keep(this.work);
    if (!this.unsaved) shelf.remember("open", `file ${id}`);
    const warning =
      "This browser does not let the page keep your work. Use Save or Link before you leave this file.";
    notify("storage", this.unsaved ? warning : "", { lasting: true });
    this.#showSaved();
  }

  /** Open the answers to the sheet that is in the editor. */
  async answerSheet() {
    const { name, text } = this.work;
    const form = await this.#fetch({ task: "form", text }, "The sheet cannot be opened.");
    if (form !== undefined) this.adopt({ name: `${name} answers`, text: form, sheet: text });
  }

  save() {
    saveFile(`${this.#fileName}.setalg`, this.work.text);
  }

  /**
   * It is made from the text as it is now, whatever the page still shows.
   * @param {Download} task
   * @param {number} [row]
   */
  async download(task, row) {
    const [{ text, sheet }, name] = [this.work, this.#fileName];
    const content = await this.#fetch({ task, text, sheet, name, row }, "Nothing was downloaded.");
    if (content !== undefined) saveFile(name + ENDINGS[task], content);
  }

  get #fileName() {
    return this.work.name.trim().replace(/\.setalg$/, "") || "untitled";
  }

  /**
   * @param {import("./types").Request} request
   * @param {string} otherwise
   */
  async #fetch(request, otherwise) {
    notify("file", "");
    const { value, failure } = await this.session.errand(request, "Preparing…");
    if (!failure) {
      const { content, remark } = /** @type {import("./types").File} */ (value);
      notify("file", remark);
      return content;
    }
    const spaced = failure.html.replaceAll(/<\/?(p|pre)>/g, " $&");
    const why = new DOMParser().parseFromString(spaced, "text/html").body.textContent?.trim() ?? "";
    notify("file", `${otherwise} ${why.charAt(0).toUpperCase()}${why.slice(1)}`);
    return undefined;
  }

  #showSaved() {
    document.title = `${this.#fileName} – setalg`;
    byId("saved").textContent = !this.work.id ? "" : this.unsaved ? "Not saved" : "Saved in this browser";
  }

  #render() {
    const { session, editor } = this;
    const { rows, selected, outage, running } = session;
    notify("outage", outage, { lasting: true });
    byId("stop").hidden = !session.stoppable;
    document.body.classList.toggle("stale", !rows && !outage);
    document.body.ariaBusy = String(!outage && (!rows || !!running));
    byId("result").inert = !rows;
    const status = outage ? "No answers" : !rows || running ? this.#activity() : summary(rows);
    if (byId("status").textContent !== status) byId("status").textContent = status;

    byId("sheet-bar").hidden = !session.isSheet && !this.work.sheet;
    byId("self-check").hidden = !!this.work.sheet;
    byId("sheet-words").textContent = this.work.sheet
      ? "Self-check: put your answer in the place of each answer(…), or a proof under its claim. It is marked as you type."
      : "This is a sheet with blanks.";

    // An edit that the session has not heard of yet would misplace the results.
    if ((!rows && !outage) || editor.text !== this.work.text) return;
    editor.show(rows ?? []);
    if (selected) showRow(selected, editor.line);
    else
      showNothing(
        session.failure,
        outage ? "" : "The reason for a line’s result appears here, with its pictures.",
      );
  }

  #activity() {
    return this.session.ready
      ? (this.session.running?.doing ?? "Reading…")
      : "Loading setalg. You can write meanwhile.";
  }
}

/** @param {import("./types").Row[]} rows */
function summary(rows) {
  const kinds = { yes: "✓", no: "✗", undecided: "open", mistake: "with a mistake" };
  const counts = Object.entries(kinds).flatMap(([status, word]) => {
    const count = rows.filter(({ answer }) => answer?.status === status).length;
    return count ? `${count} ${word}` : [];
  });
  return counts.length ? `Done: ${counts.join(", ")}.` : "Done.";
}
