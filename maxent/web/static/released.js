// Turn what version 0.1 kept in the browser into projects. Its own copy is left as it is.

import { encoded } from "./files.js";
import { newId } from "./state.js";
import { readOne, settled, write } from "./store.js";

const KEY = /^maxent\/1\/(\w+)\/(\w+)$/;
const CARRIED = "maxent/carried/";

/** Version 0.1 had one set of values for each grammar file, partly here and partly there. */
async function oldWork() {
  const opening = indexedDB.open("maxent", 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore("work");
  const database = await settled(opening);
  const store = database.transaction("work").objectStore("work");
  const keys = await settled(store.getAllKeys());
  const isNew = (key) => KEY.test(key) && !localStorage.getItem(CARRIED + key.match(KEY)[1]);
  const bulky = await Promise.all(keys.filter(isNew).map(async (key) => [key, await settled(store.get(key))]));
  database.close();
  const texts = Object.keys(localStorage)
    .filter(isNew)
    .map((key) => [key, JSON.parse(localStorage.getItem(key))]);
  const work = {};
  for (const [key, value] of [...bulky, ...texts]) {
    const [, identity, name] = key.match(KEY);
    (work[identity] ??= {})[name] = value;
  }
  return work;
}

async function asProject(identity, old) {
  const [values, lineage, time] = [{}, newId(), Date.now()];
  const kept = async (upload) => {
    if (!upload) return null;
    const { id, name, size, blob } = upload;
    values[`files/${id}`] = { name, data: await encoded(blob) };
    return { id, name, size, options: {} };
  };
  const [chart, lexicon, file] = await Promise.all([old.chart, old.lexicon, old.list].map(kept));
  const setup = {
    name: old.name,
    lineage,
    charts: chart ? [chart] : [],
    lexicon,
    skip_unknown: Boolean(old.skip_unknown),
  };
  values["lists/typed"] = { name: "My words", time, text: old.words ?? "", options: {} };
  if (file) values["lists/file"] = { name: file.name, time: time + 1, text: null, file, options: {} };
  // A version did not say which lexicon it went with. One of another name gets none, not a wrong one.
  (old.versions ?? []).forEach(({ text, name, why, time }, at) => {
    const other = name !== old.name && { name, lineage: name, lexicon: null, skip_unknown: false };
    values[`versions/${at}`] = { ...setup, ...other, grammar: text, why: why[0].toUpperCase() + why.slice(1), time };
  });
  for (const [id, form] of Object.entries(old.forms ?? {})) values[`forms/${id}`] = form;
  for (const [kind, result] of Object.entries({ fit: old.fit, criticise: old.critique, stimuli: old.stimuli })) {
    const title = result?.design ? `${result.design}, seed ${result.seed}` : "Carried over";
    const notes = result?.notes?.map((text) => [text, true]);
    if (result)
      values[`results/${kind}`] = { ...result, notes, title, kind, time, made: { lineage, unrecorded: true } };
  }
  return {
    ...values,
    ...setup,
    title: old.name.replace(/\.\w+$/, ""),
    tab: "score",
    origin: { identity, text: old.opened, lexicon: { name: old.openedLexicon } },
    grammar: old.grammar,
    working: old.scoring,
    baseline: old.baseline,
    list: file ? "file" : "typed",
    ipa: old.ipa,
  };
}

export async function carryOver() {
  for (const [identity, old] of Object.entries(await oldWork())) {
    const isTaken = await readOne(identity, "title");
    if (old.name) await write(isTaken ? newId() : identity, await asProject(identity, old));
    localStorage.setItem(CARRIED + identity, "yes");
  }
}
