// Starts the page, and connects its controls.
/** @import { Catalogue, Download } from "./types" */
import { byId, notify } from "./dom.js";
import { contentOf, LARGEST, linkTo } from "./links.js";
import { fillLibrary, fillNotation, fillSymbols } from "./lists.js";
import * as shelf from "./shelf.js";
import { Workbench } from "./workbench.js";

/** @type {Catalogue} */
const catalogue = await (await fetch("catalogue.json")).json();
const bench = new Workbench(catalogue);
const { editor, session } = bench;

const dialog = (/** @type {string} */ id) => /** @type {HTMLDialogElement} */ (byId(id));
const input = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {unknown} error */
function report(error) {
  notify("file", error instanceof Error ? error.message : String(error));
}

/** Whether the open file may be replaced. Only work that the browser refused to keep could be lost. */
function mayLeave() {
  return !bench.unsaved || confirm("Your changes are not saved. Leave them?");
}

/** @param {boolean} shown */
function showWelcome(shown) {
  byId("welcome").hidden = !shown;
  byId("about").ariaExpanded = String(shown);
  if (!shown) shelf.remember("welcomed", "yes");
}

/** @param {() => void} open */
function switchTo(open) {
  if (!mayLeave()) return;
  dialog("library").close();
  showWelcome(false);
  open();
  editor.focus();
}

function startBlank() {
  switchTo(() => bench.adopt({ name: "untitled", text: "", sheet: "" }));
}

function browse() {
  fillLibrary(catalogue, {
    work: (work) => switchTo(() => bench.open(work)),
    example: (example) => switchTo(() => bench.openExample(example)),
  });
  dialog("library").showModal();
}

async function openChosenFile() {
  const [file] = input("chooser").files ?? [];
  if (!file) return;
  if (file.size > LARGEST) throw new Error(`${file.name} is too large to open.`);
  const text = await file.text();
  input("chooser").value = "";
  if (/[\0\ufffd]/.test(text)) throw new Error(`${file.name} is not plain text in UTF-8.`);
  switchTo(() => bench.adopt({ name: file.name.replace(/\.(setalg|txt)$/, ""), text, sheet: "" }));
}

async function share() {
  input("link").value = await linkTo(bench.work);
  const local = catalogue.engine === "server";
  byId("link-remark").textContent = local ? "It opens wherever setalg explore runs at this address." : "";
  byId("copied").textContent = "";
  dialog("linking").showModal();
  input("link").select();
}

async function copyLink() {
  input("link").select();
  try {
    await navigator.clipboard.writeText(input("link").value);
    byId("copied").textContent = "Copied.";
  } catch {
    byId("copied").textContent =
      "This browser does not let the page copy. The link is selected: copy it yourself.";
  }
}

/** @param {Download} task */
function downloadSelected(task) {
  if (session.selected) void bench.download(task, session.rows?.indexOf(session.selected));
}

/** @param {"result" | "notation"} chosen */
function showTab(chosen) {
  for (const id of ["result", "notation"]) {
    byId(id).hidden = id !== chosen;
    byId(`show-${id}`).ariaPressed = String(id === chosen);
  }
}

/** Open what the address names after its #. That is then dropped, so that a reload shows the later changes. */
async function followLink() {
  const named = new URLSearchParams(location.hash.slice(1));
  const [code, key] = [named.get("file"), named.get("example")];
  if (code === null && key === null) return;
  history.replaceState(null, "", location.pathname + location.search);
  const example = catalogue.examples.find((one) => one.key === key || one.name === key);
  if (code === null && !example) throw new Error(`There is no example called ${key}.`);
  const content = code === null ? null : await contentOf(code);
  if (!mayLeave()) return;
  if (content) bench.adopt(content);
  else if (example) bench.openExample(example);
}

/** What this tab had open; or else the file of the command line, the last work, or the opening example. */
function resume() {
  const place = shelf.recall("open", "tab") ?? (catalogue.given ? null : shelf.recall("open", "browser"));
  const work = place?.startsWith("file ") && shelf.find(place.slice("file ".length));
  const named = (/** @type {string | null} */ wanted) =>
    catalogue.examples.find(({ key }) => `example ${key}` === wanted);
  const example = named(place) ?? named(`example ${catalogue.opening}`);
  if (work) bench.open(work);
  else if (example && place !== "") bench.openExample(example);
  else bench.adopt({ name: "untitled", text: "", sheet: "" });
}

/** @type {Record<string, (event: Event) => unknown>} */
const CLICKS = {
  browse,
  "welcome-browse": browse,
  new: startBlank,
  "welcome-new": startBlank,
  dismiss: () => {
    showWelcome(false);
    editor.focus();
  },
  skip: (event) => {
    event.preventDefault();
    editor.focus();
  },
  about: () => showWelcome(!!byId("welcome").hidden),
  open: () => input("chooser").click(),
  save: () => bench.save(),
  share: () => share().catch(report),
  copy: copyLink,
  export: () => dialog("downloads").showModal(),
  certificate: () => downloadSelected("certificate"),
  lean: () => downloadSelected("lean"),
  again: () => session.selected && session.runAgain(session.selected),
  stop: () => {
    session.stop();
    editor.focus();
  },
  "self-check": () => bench.answerSheet(),
  "show-result": () => showTab("result"),
  "show-notation": () => showTab("notation"),
};

for (const [id, action] of Object.entries(CLICKS)) byId(id).addEventListener("click", action);
for (const button of document.querySelectorAll("dialog .close, [data-download]")) {
  button.addEventListener("click", () => {
    button.closest("dialog")?.close();
    const task = /** @type {Download | null} */ (button.getAttribute("data-download"));
    if (task) void bench.download(task);
  });
}
input("name").addEventListener("input", () => bench.change({ name: input("name").value }));
input("chooser").addEventListener("change", () => openChosenFile().catch(report));
addEventListener("hashchange", () => followLink().catch(report));
addEventListener("beforeunload", (event) => bench.unsaved && event.preventDefault());
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !event.defaultPrevented && !document.querySelector("dialog[open]"))
    session.stop();
  if (event.key === "s" && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    bench.save();
  }
});
new ResizeObserver(() => {
  // In steps, so that dragging a window's edge does not redraw at every pixel.
  const { clientWidth } = byId("picture");
  if (clientWidth) session.resize(Math.floor(clientWidth / 24) / 4);
}).observe(byId("picture"));

byId("unloaded").remove();
fillNotation(catalogue, (line) => editor.append(line));
fillSymbols(catalogue, (sign) => editor.insert(sign));
showWelcome(!shelf.recall("welcomed", "browser"));
resume();
followLink().catch(report);
