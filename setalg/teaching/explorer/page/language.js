// What the editor knows of the language: its colours, its words, its symbols and its indentation.
/** @import { Catalogue } from "./types" */
import {
  autocompletion,
  EditorView,
  HighlightStyle,
  indentService,
  keymap,
  StreamLanguage,
  syntaxHighlighting,
  tags,
} from "./vendor/codemirror.js";

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: "#5f6b5f" },
  { tag: tags.keyword, color: "#7a2d8c" },
  { tag: tags.typeName, color: "#1f4e79", fontWeight: "bold" },
  { tag: tags.number, color: "#0b6370" },
  { tag: tags.string, color: "#8a4b00" },
]);

/** @param {Catalogue} catalogue */
export function language(catalogue) {
  return [
    highlighting(catalogue),
    syntaxHighlighting(COLOURS),
    autocompletion({ override: [completions(catalogue)], icons: false }),
    symbolInput(catalogue.symbols),
    keymap.of([{ key: "Enter", run: closeProof }]),
    indentService.of((context, position) => {
      const { text } = context.lineAt(position, -1);
      return text.search(/\S|$/) + (/^\s*(proof|(case|show)\b.*:)\s*$/.test(text) ? 2 : 0);
    }),
  ];
}

/** @param {Catalogue} catalogue */
function highlighting({ keywords, words }) {
  return StreamLanguage.define({
    languageData: { commentTokens: { line: "#" } },
    token(stream) {
      // After an operator, #A is the size of A.
      const countable = /[-+*/=<>≤≥(,:]\s*$|^\s*claim\s+$/.test(stream.string.slice(0, stream.pos));
      if (countable && stream.match(/^#(?=[{(]|[A-Zc]\b)/)) return null;
      if (stream.match(/^#.*/)) return "comment";
      if (stream.match(/^"(\\.|[^"\\])*"?/)) return "string";
      if (stream.match(/^\d+(\.\d+)?/)) return "number";
      if (stream.match(/^\\[a-zA-Z]{2,}/)) return "keyword";
      if (stream.match(/^\p{L}[\p{L}\d_]*/u)) {
        const word = stream.current();
        if (words.includes(word) && stream.peek() === "(") return "typeName";
        return keywords.includes(word) ? "keyword" : /^[NZQRℕℤℚℝσ]$/.test(word) ? "typeName" : null;
      }
      stream.next();
      return null;
    },
  });
}

/**
 * Enter after a new line `proof` adds its `qed`, so that each step is checked as soon as it is written.
 * @param {EditorView} view
 */
function closeProof(view) {
  const { doc, selection } = view.state;
  const { text, to } = doc.lineAt(selection.main.head);
  const next = doc.sliceString(to).match(/\bqed\b|∎|^(claim|lemma)\b/im);
  if (selection.main.from !== to || !/^proof[.:]?\s*$/i.test(text) || (next && !next[1])) return false;
  view.dispatch({
    changes: { from: to, insert: "\n  \nqed" },
    selection: { anchor: to + 3 },
    userEvent: "input",
  });
  return true;
}

/** @param {string} before The line up to the cursor. */
function isQuoted(before) {
  return before.split('"').length % 2 === 0;
}

/**
 * Symbols after a backslash, and otherwise the language's words and the file's names.
 * Nothing is offered for a word that is complete, so that Enter after it starts a new line.
 * @param {Catalogue} catalogue
 */
function completions({ symbols, words }) {
  return (/** @type {import("./vendor/codemirror.js").CompletionContext} */ context) => {
    const line = context.state.doc.lineAt(context.pos);
    const before = line.text.slice(0, context.pos - line.from);
    if (isQuoted(before) || before.includes("#")) return null;
    const typed = before.match(/\\[a-zA-Z]*$|\p{L}[\p{L}\d_]*$/u)?.[0] ?? "";
    const from = context.pos - typed.length;
    if (!context.explicit && typed.length < 3) return null;
    if (typed.startsWith("\\")) {
      const fitting = Object.entries(symbols).filter(([command]) => command.startsWith(typed));
      fitting.sort(([first], [second]) => first.length - second.length);
      return {
        from,
        filter: false,
        options: fitting.map(([label, sign]) => ({ label, detail: sign, apply: sign })),
      };
    }
    const defined = context.state.doc.toString().match(/^\p{L}[\p{L}\d_]*(?=(\([^)]*\))?\s*:?=)/gmu) ?? [];
    const fitting = [...new Set([...defined, ...words])].filter((word) => word.startsWith(typed));
    if (fitting.includes(typed) && !context.explicit) return null;
    return { from, filter: false, options: fitting.map((label) => ({ label })) };
  };
}

/**
 * A command such as \cup becomes its symbol when the next character ends it.
 * @param {Record<string, string>} symbols
 */
function symbolInput(symbols) {
  return EditorView.inputHandler.of((view, from, to, text) => {
    const line = view.state.doc.lineAt(from);
    const before = line.text.slice(0, from - line.from);
    const command = before.match(/\\[a-zA-Z]+$/)?.[0] ?? "";
    if (!Object.hasOwn(symbols, command) || !/^[^a-zA-Z]$/.test(text) || isQuoted(before)) return false;
    const [start, insert] = [from - command.length, symbols[command] + text];
    view.dispatch({
      changes: { from: start, to, insert },
      selection: { anchor: start + insert.length },
      userEvent: "input.type",
    });
    return true;
  });
}
