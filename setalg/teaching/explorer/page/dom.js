// Small helpers for the page's elements. Text given to them stays text.

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`The page lacks #${id}.`);
  return found;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} [properties]
 * @param {...(Node | string)} children
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

/** @type {Map<string, HTMLElement>} */
const notices = new Map();

/**
 * Show a notice in place of the last one on its topic, or remove that if there are no words.
 * @param {string} topic
 * @param {string} words
 * @param {{ lasting?: boolean }} [options] A lasting notice cannot be dismissed.
 */
export function notify(topic, words, { lasting = false } = {}) {
  if (words && notices.get(topic)?.firstChild?.textContent === words) return;
  notices.get(topic)?.remove();
  notices.delete(topic);
  if (!words) return;
  const notice = element("p", {}, words);
  if (!lasting) notice.append(element("button", { onclick: () => notify(topic, "") }, "Dismiss"));
  notices.set(topic, notice);
  byId("notices").append(notice);
}

/**
 * @param {string} name
 * @param {string} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
