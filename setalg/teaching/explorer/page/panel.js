// The panel beside the editor: the explanation and the pictures of the selected line.
/** @import { Answer, Picture, Row } from "./types" */
import { byId, element } from "./dom.js";

/** @type {WeakMap<HTMLElement, string>} */
const shown = new WeakMap();
/** The picture that the user chose last, which is shown wherever it applies. */
let favourite = "";

/**
 * Only the engine's HTML comes here, in which all of the user's text is escaped.
 * What is unchanged stays in place, with its slider and its focus.
 * @param {string} id
 * @param {string} html
 */
function fill(id, html) {
  const part = byId(id);
  if (shown.get(part) !== html) part.innerHTML = html;
  shown.set(part, html);
}

/**
 * @param {Answer | null} failure Why the file has no rows, if it is for more than being empty.
 * @param {string} otherwise
 */
export function showNothing(failure, otherwise) {
  byId("subject").replaceChildren(failure ? "" : otherwise);
  fill("explanation", failure?.html ?? "");
  byId("certificate").hidden = byId("lean").hidden = byId("again").hidden = true;
  showPictures([]);
}

/**
 * @param {Row} row
 * @param {number} line The line of the cursor, which may be a step of the row's proof.
 */
export function showRow(row, line) {
  const step = row.answer?.steps?.find((one) => one.line === line);
  if (byId("subject").dataset.line !== String(step?.line ?? row.first)) byId("result").scrollTop = 0;
  byId("subject").dataset.line = String(step?.line ?? row.first);
  const where = step ? `Line ${line}, in the proof of ` : `Line ${row.first}: `;
  byId("subject").replaceChildren(where, element("code", {}, row.text));
  fill("explanation", step?.html ?? row.answer?.html ?? "<p class='aside'>Working…</p>");
  byId("certificate").hidden = byId("lean").hidden = !row.answer?.certified;
  byId("again").hidden = !row.answer?.interrupted;
  showPictures(row.pictures ?? []);
}

/** @param {Picture[]} pictures */
function showPictures(pictures) {
  const drawn = pictures.filter(({ html }) => html);
  const chosen = drawn.find(({ name }) => name === favourite) ?? drawn[0];
  const bar = byId("picture-names");
  drawn.forEach(({ name, heading }, at) => {
    const button = /** @type {HTMLElement} */ (bar.children[at] ?? bar.appendChild(element("button")));
    if (button.textContent !== heading) button.textContent = heading;
    button.ariaPressed = String(name === chosen?.name);
    button.onclick = () => {
      favourite = name;
      showPictures(pictures);
      byId("picture").scrollIntoView({ block: "nearest" });
    };
  });
  while (bar.children.length > drawn.length) bar.lastElementChild?.remove();
  fill("picture", chosen?.html ?? "");
}
