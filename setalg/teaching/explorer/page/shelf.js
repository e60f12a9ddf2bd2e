// The user's files, kept in the browser. Each has a key of its own, so that two tabs never overwrite each other's.
/** @import { Work } from "./types" */

/** Two sites on one host keep their files apart. */
const PREFIX = `setalg ${location.pathname.replace(/index\.html$/, "")} `;
const WORK = `${PREFIX}file `;

/**
 * A browser may refuse its storage altogether, or have no room left.
 * @template T
 * @param {() => T} access
 */
function attempt(access) {
  try {
    return access();
  } catch {
    return null;
  }
}

/** @param {string} id */
export function find(id) {
  const work = attempt(() => JSON.parse(localStorage.getItem(WORK + id) ?? ""));
  return typeof work?.text === "string" ? /** @type {Work} */ (work) : undefined;
}

/** All the files, the latest first. */
export function all() {
  const keys = attempt(() => Object.keys(localStorage)) ?? [];
  const works = keys.flatMap((key) => (key.startsWith(WORK) && find(key.slice(WORK.length))) || []);
  return works.sort((first, second) => second.changed - first.changed);
}

/**
 * @param {Work} work
 * @returns {boolean} Whether it could be kept.
 */
export function keep(work) {
  return attempt(() => localStorage.setItem(WORK + work.id, JSON.stringify(work))) !== null;
}

/** @param {string} id */
export function remove(id) {
  attempt(() => localStorage.removeItem(WORK + id));
}

/**
 * @param {string} name
 * @param {"tab" | "browser"} where
 */
export function recall(name, where) {
  return attempt(() => (where === "tab" ? sessionStorage : localStorage).getItem(PREFIX + name));
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  attempt(() => sessionStorage.setItem(PREFIX + name, value));
  attempt(() => localStorage.setItem(PREFIX + name, value));
}

/** @param {(work: Work) => void} listener It hears of each file that another tab changes. */
export function watch(listener) {
  addEventListener("storage", ({ key }) => {
    const work = key?.startsWith(WORK) && find(key.slice(WORK.length));
    if (work) listener(work);
  });
}
