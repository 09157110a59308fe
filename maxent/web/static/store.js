// The browser's store of projects. A project is a set of JSON values, each under a key of its own,
// so that two tabs overwrite nothing of each other's.
//
// IndexedDB may not finish a write if the page is closed at once. So a write is first noted in
// localStorage, which does, and the next page to open completes any that were left.

const JOURNAL = "maxent/unsaved/";
const LONGEST_NOTED = 1_000_000;
const channel = new BroadcastChannel("maxent/projects");
let database;

export const settled = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

const values = (mode) => database.transaction("values", mode).objectStore("values");
const whole = (project) => IDBKeyRange.bound([project], [project, []]);

function commit(use) {
  const store = values("readwrite");
  use(store);
  store.transaction.commit();
  return new Promise((resolve, reject) => {
    store.transaction.oncomplete = resolve;
    store.transaction.onabort = () => reject(store.transaction.error);
  });
}

function put(project, changes) {
  return commit((store) => {
    for (const [key, value] of Object.entries(changes)) {
      if (value == null) store.delete([project, key]);
      else store.put(value, [project, key]);
    }
  });
}

/** Note a value, and give what strikes the note out unless a later one has replaced it. */
function note(name, value) {
  const text = JSON.stringify(value ?? null);
  localStorage.removeItem(name);
  try {
    if (text.length < LONGEST_NOTED) localStorage.setItem(name, text);
  } catch {
    // It is full. The write itself goes ahead.
  }
  return () => localStorage.getItem(name) === text && localStorage.removeItem(name);
}

/** Store values together, and tell the other tabs. A null deletes. */
export async function write(project, changes) {
  channel.postMessage({ project, changes });
  const notes = Object.entries(changes).map(([key, value]) => note(`${JOURNAL}${project}/${key}`, value));
  await put(project, changes);
  for (const strike of notes) strike();
}

export async function openStore() {
  const opening = indexedDB.open("maxent-projects", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("values");
  database = await settled(opening);
  for (const name of Object.keys(localStorage).filter((one) => one.startsWith(JOURNAL))) {
    const [project, ...key] = name.slice(JOURNAL.length).split("/");
    const text = localStorage.getItem(name);
    if (text) await put(project, { [key.join("/")]: JSON.parse(text) });
    if (localStorage.getItem(name) === text) localStorage.removeItem(name);
  }
}

export const readOne = (project, key) => settled(values("readonly").get([project, key]));

export async function read(project) {
  const store = values("readonly");
  const [keys, found] = await Promise.all(
    [store.getAllKeys(whole(project)), store.getAll(whole(project))].map(settled),
  );
  return Object.fromEntries(keys.map(([, key], at) => [key, found[at]]));
}

/** Each project's id, title and time of last use, the latest first. */
export async function projects() {
  const ids = (await settled(values("readonly").getAllKeys())).filter(([, key]) => key === "title").map(([id]) => id);
  const about = async (id) => ({ id, title: await readOne(id, "title"), used: (await readOne(id, "used")) ?? 0 });
  return (await Promise.all(ids.map(about))).sort((a, b) => b.used - a.used);
}

export async function erase(project) {
  await commit((store) => store.delete(whole(project)));
  channel.postMessage({ project, changes: null });
}

/** Hear of another tab's `changes` to a project, which are null if it was deleted. */
export const onElsewhere = (listener) => channel.addEventListener("message", ({ data }) => listener(data));
