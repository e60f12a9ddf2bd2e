// The editor, with each result beside its line and each mistake underlined.
/** @import { Catalogue, Row } from "./types" */
import { element } from "./dom.js";
import { language } from "./language.js";
import {
  acceptCompletion,
  bracketMatching,
  Decoration,
  defaultKeymap,
  EditorState,
  EditorView,
  highlightActiveLine,
  history,
  historyKeymap,
  keymap,
  lineNumbers,
  placeholder,
  StateEffect,
  StateField,
  setDiagnostics,
  WidgetType,
} from "./vendor/codemirror.js";

const EMPTY =
  "Write definitions, claims and questions, such as\n\nA = {2k : k in N}\nclaim 6 in A\nA \\cap {1..9}";

class Beside extends WidgetType {
  /**
   * @param {string} status
   * @param {string} brief
   */
  constructor(status, brief) {
    super();
    this.status = status;
    this.brief = brief;
  }

  /** @param {Beside} other */
  eq(other) {
    return other.status === this.status && other.brief === this.brief;
  }

  toDOM() {
    // The style sheet shows the label. As text, a browser could merge it into the line while that is edited.
    const className = `beside ${this.status}${this.brief.length < 34 ? " short" : ""}`;
    return element("span", { className, role: "note", ariaLabel: this.brief });
  }

  ignoreEvent() {
    return false;
  }
}

/** @type {import("@codemirror/state").StateEffectType<import("@codemirror/view").DecorationSet>} */
const setResults = StateEffect.define();

const results = StateField.define({
  create: () => Decoration.none,
  update: (shown, change) =>
    change.effects.find((one) => one.is(setResults))?.value ?? shown.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

/**
 * The text with every kind of line break that setalg knows as a line feed, so that both count lines alike.
 * @param {string} text
 */
function withLineFeeds(text) {
  return text.replace(/^\ufeff/, "").replace(/\r\n?|[\x85\u2028\u2029]/g, "\n");
}

/**
 * @param {{ first: number, last: number }} row
 * @param {number | undefined} line
 */
function within({ first, last }, line) {
  return line && first <= line && line <= last ? line : undefined;
}

export class Editor {
  #view;
  #extensions;
  #shown = "";

  /**
   * @param {HTMLElement} parent
   * @param {Catalogue} catalogue
   * @param {{ edited(): void, moved(): void }} listener
   */
  constructor(parent, catalogue, listener) {
    this.#extensions = [
      lineNumbers(),
      history(),
      highlightActiveLine(),
      bracketMatching(),
      placeholder(EMPTY),
      language(catalogue),
      results,
      keymap.of([{ key: "Tab", run: acceptCompletion }, ...defaultKeymap, ...historyKeymap]),
      EditorView.lineWrapping,
      EditorView.clipboardInputFilter.of(withLineFeeds),
      EditorView.contentAttributes.of({ "aria-label": "The text of the file" }),
      EditorView.updateListener.of((update) => {
        // A listener may show results, which cannot be done within an update.
        if (update.docChanged) queueMicrotask(listener.edited);
        if (update.docChanged || update.selectionSet) queueMicrotask(listener.moved);
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  get text() {
    return this.#view.state.doc.toString();
  }

  /** The number of the cursor's line. */
  get line() {
    return this.#view.state.doc.lineAt(this.#view.state.selection.main.head).number;
  }

  focus() {
    this.#view.focus();
  }

  /** @param {string} text Another file, which starts without results and without a history. */
  load(text) {
    this.#view.setState(EditorState.create({ doc: withLineFeeds(text), extensions: this.#extensions }));
    this.#view.dispatch({ effects: EditorView.scrollIntoView(0) });
    this.#shown = "";
  }

  /** @param {string} text It replaces the selection. */
  insert(text) {
    this.#view.dispatch(this.#view.state.replaceSelection(text), { scrollIntoView: true });
    this.focus();
  }

  /** @param {string} text A new last line. */
  append(text) {
    const { length } = this.#view.state.doc;
    const insert = /(^|\n)$/.test(this.text) ? text : `\n${text}`;
    const selection = { anchor: length + insert.length };
    this.#view.dispatch({ changes: { from: length, insert }, selection, scrollIntoView: true });
  }

  /** @param {Row[]} rows Those of the present text. */
  show(rows) {
    const notes = rows.flatMap(({ answer, ...row }) => [
      {
        line: within(row, answer?.underline?.line) ?? row.beside,
        status: answer?.status ?? "working",
        brief: answer?.brief ?? "…",
      },
      ...(answer?.steps ?? []).map(({ line, status, brief }) => ({ line, status, brief })),
    ]);
    // Several lines may run into the same mistake.
    const all = rows.flatMap(({ answer }) => answer?.underline ?? []);
    const underlines = [...new Map(all.map((one) => [JSON.stringify(one), one])).values()];
    const shown = JSON.stringify([this.text, notes, underlines]);
    if (shown === this.#shown) return;
    this.#shown = shown;

    const { state } = this.#view;
    const lineAt = (/** @type {number} */ number) => state.doc.line(Math.min(number, state.doc.lines));
    const widgets = notes
      .filter(({ brief }) => brief)
      .map(({ line, status, brief }) =>
        Decoration.widget({ widget: new Beside(status, brief), side: 1 }).range(lineAt(line).to),
      );
    const diagnostics = underlines.map(({ line, column, width, message }) => {
      // setalg counts characters, and the editor counts units of UTF-16.
      const { from, text } = lineAt(line);
      const offset = (/** @type {number} */ count) => from + [...text].slice(0, count).join("").length;
      return {
        from: offset(column - 1),
        to: offset(column - 1 + width),
        message,
        severity: /** @type {const} */ ("error"),
      };
    });
    this.#view.dispatch(setDiagnostics(state, diagnostics), {
      effects: setResults.of(Decoration.set(widgets, true)),
    });
  }
}
