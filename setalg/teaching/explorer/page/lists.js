// The lists to choose from: files and examples, notation, and symbols.
/** @import { Catalogue, Example, Work } from "./types" */
import { byId, element } from "./dom.js";
import * as shelf from "./shelf.js";

const SYMBOLS =
  "cup cap setminus subseteq in notin emptyset le ge ne infty NN ZZ QQ RR sigma forall exists".split(" ");

/**
 * @param {Node | string} title
 * @param {string} remark
 * @param {() => void} onclick
 */
function choice(title, remark, onclick) {
  return element("li", {}, element("button", { onclick }, title, " ", element("span", {}, remark)));
}

/**
 * @param {"h2" | "h3"} level
 * @param {string} heading
 * @param {HTMLElement[]} choices
 */
function chapter(level, heading, choices) {
  return element(
    "section",
    {},
    element(level, {}, heading),
    element("ul", { className: "choices" }, ...choices),
  );
}

/**
 * @param {Catalogue} catalogue
 * @param {{ work(work: Work): void, example(example: Example): void }} open
 */
export function fillLibrary({ examples }, open) {
  const own = shelf.all().map((work) => {
    const when = new Date(work.changed).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const item = choice(work.name, when, () => open.work(work));
    const remove = element("button", { className: "remove", ariaLabel: `Delete ${work.name}` }, "Delete");
    remove.onclick = () => {
      const deleting = remove.textContent === "Delete";
      if (deleting) shelf.remove(work.id);
      else shelf.keep(work);
      remove.textContent = deleting ? "Undo" : "Delete";
      remove.ariaLabel = `${deleting ? "Restore" : "Delete"} ${work.name}`;
      item.style.textDecoration = deleting ? "line-through" : "";
    };
    item.append(remove);
    return item;
  });
  const chapters = [...new Set(examples.map((example) => example.chapter))].map((heading) => {
    const within = examples.filter((example) => example.chapter === heading);
    return chapter(
      "h3",
      heading,
      within.map((one) => choice(one.title, one.name, () => open.example(one))),
    );
  });
  byId("shelves").replaceChildren(
    ...(own.length ? [chapter("h3", "Your work in this browser", own)] : []),
    ...chapters,
  );
}

/**
 * @param {Catalogue} catalogue
 * @param {(line: string) => void} add
 */
export function fillNotation({ notation }, add) {
  for (const [heading, lines] of Object.entries(notation)) {
    const choices = Object.entries(lines).map(([line, meaning]) =>
      choice(element("code", {}, line), meaning, () => add(line)),
    );
    byId("notation").append(chapter("h2", heading, choices));
  }
}

/**
 * The bar is one stop for Tab, and the arrow keys move within it.
 * @param {Catalogue} catalogue
 * @param {(sign: string) => void} insert
 */
export function fillSymbols({ symbols }, insert) {
  const buttons = SYMBOLS.map((name, at) => {
    const sign = symbols[`\\${name}`] ?? "";
    return element(
      "button",
      { title: `\\${name}`, tabIndex: at ? -1 : 0, onclick: () => insert(sign) },
      sign,
    );
  });
  buttons.forEach((button, at) => {
    button.onkeydown = ({ key }) =>
      buttons[at + Number(key === "ArrowRight") - Number(key === "ArrowLeft")]?.focus();
  });
  byId("symbols").append(...buttons);
}
