// The user's work. The browser keeps it, so that neither a reload nor the server's end loses any.
//
// Text goes to localStorage, which is written at once; files and long text go to IndexedDB. Each
// value is stored by itself and other tabs are told, so a stale tab overwrites nothing.

import { $, fill, message } from "./dom.js";

export const state = {
  name: "", // Of the grammar's file.
  grammar: "",
  opened: "", // The file on the command line, as it was last seen.
  openedLexicon: "",
  scoring: "", // The latest text that could score words.
  baseline: "", // The text that the next fit is compared with.
  words: "",
  ipa: true,
  skip_unknown: false,
  chart: null, // Uploads: { id, name, size, blob }.
  lexicon: null,
  list: null,
  versions: [],
  forms: {},
  jobs: {},
  fit: null,
  critique: null,
  stimuli: null,
};
/** What the server says: `start` once, and `status` of the grammar's text. Neither is stored. */
export const live = { start: null, status: null, usable: null };

const BULKY = new Set(["chart", "lexicon", "list", "versions", "stimuli", "fit"]);
const LONGEST_TEXT = 500_000;
const listeners = [];
let prefix, database, channel;

export const watch = (keys, listener) => listeners.push([keys, listener]);

export function announce(...changed) {
  for (const [keys, listener] of listeners) if (changed.some((key) => keys.includes(key))) listener();
}

const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

function stored(mode, use) {
  const transaction = database.transaction("work", mode);
  const request = use(transaction.objectStore("work"));
  transaction.commit?.();
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}

function warn() {
  const text = "This browser cannot store your work. Download the grammar before you leave the page.";
  fill($("#banner"), message("error", text));
  window.onbeforeunload = (event) => event.preventDefault();
}

async function save(key, value) {
  const text = BULKY.has(key) ? null : JSON.stringify(value);
  try {
    if (text && text.length < LONGEST_TEXT) return localStorage.setItem(prefix + key, text);
  } catch {
    // It is full, and IndexedDB has more room.
  }
  localStorage.removeItem(prefix + key);
  await stored("readwrite", (store) => store.put(value, prefix + key));
}

/** Change values, store them and tell the watchers. */
export function update(changes) {
  const keys = Object.keys(changes).filter((key) => state[key] !== changes[key]);
  Object.assign(state, changes);
  const saved = Promise.all(keys.map((key) => save(key, state[key]))).catch(warn);
  const shared = keys.filter((key) => key !== "jobs" && key !== "scoring");
  if (shared.length) channel.postMessage(Object.fromEntries(shared.map((key) => [key, state[key]])));
  announce(...keys);
  return saved;
}

export async function restore(identity) {
  prefix = `maxent/1/${identity}/`;
  channel = new BroadcastChannel(prefix);
  try {
    const opening = indexedDB.open("maxent", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("work");
    database = await settled(opening);
    const read = async (key) => {
      const text = localStorage.getItem(prefix + key);
      const value = text ? JSON.parse(text) : await stored("readonly", (store) => store.get(prefix + key));
      if (value !== undefined) state[key] = value;
    };
    await Promise.all(Object.keys(state).map(read));
  } catch {
    warn();
  }
  channel.onmessage = ({ data }) => {
    Object.assign(state, data);
    announce(...Object.keys(data));
  };
}

/** Keep a text box and a stored value alike. */
export function bindText(box, key) {
  const show = () => box.value !== state[key] && (box.value = state[key]);
  box.addEventListener("input", () => update({ [key]: box.value }));
  watch([key], show);
  show();
}

export function bindCheck(box, key) {
  box.addEventListener("change", () => update({ [key]: box.checked }));
  watch([key], () => (box.checked = state[key]));
  box.checked = state[key];
}
