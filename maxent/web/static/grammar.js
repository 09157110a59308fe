// The grammar's text: check it as it changes, and keep the versions that it replaces.

import { call, Failure } from "./api.js";
import { $, button, fill, message, serial } from "./dom.js";
import { setValues } from "./forms.js";
import { announce, live, state, update, watch } from "./state.js";

const VERSIONS_KEPT = 20;
const PAUSE_MS = 200;

export const check = serial(async () => {
  const text = state.grammar;
  let status;
  try {
    status = await call("status", { grammar: text });
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (error.offline) return;
    status = { fault: error };
  }
  if (text !== state.grammar) return;
  live.status = { ...status, text };
  if (!status.fault) live.usable = live.status;
  if (status.scores) update({ scoring: text });
  announce("status");
});

/** Put other text in the editor. What was there goes under Versions, labelled `why`. */
export function replaceGrammar(text, why, changes = {}) {
  const last = { text: state.grammar, name: state.name, why, time: Date.now() };
  const others = state.versions.filter((one) => one.text !== last.text);
  const versions = text === last.text || !last.text ? state.versions : [last, ...others].slice(0, VERSIONS_KEPT);
  update({ grammar: text, versions, ...changes });
  return check();
}

/** Take up another grammar, with the settings of its last fit. */
export async function openGrammar(text, name, why) {
  await replaceGrammar(text, why, { name, baseline: text, scoring: "", fit: null, critique: null });
  if (live.status?.settings) setValues($("#settings"), live.status.settings);
}

export async function startGrammar() {
  let timer;
  watch(["grammar"], () => {
    clearTimeout(timer);
    timer = setTimeout(check, PAUSE_MS);
  });
  watch(["chart", "connection"], check);
  const { text, name } = live.start;
  const fromFile = () => openGrammar(text, name, "before the file was reopened");
  const changed = state.opened !== text || !state.name;
  const edited = state.grammar !== state.opened && state.grammar !== text;
  update({ opened: text });
  // A lexicon newly named on the command line takes the place of an earlier upload.
  if (state.openedLexicon !== live.start.lexicon) update({ openedLexicon: live.start.lexicon, lexicon: null });
  if (changed && !edited) return fromFile();
  if (changed) {
    const close = () => fill($("#banner"));
    const useFile = button("Use the file", () => (close(), fromFile()));
    const notice = `${name} has changed on disk. The editor has your own edits from last time.`;
    fill($("#banner"), message("warning", notice, useFile, button("Keep my edits", close)));
  }
  return check();
}

/** Say so if the editor's text is not what words are scored by. */
export function staleness() {
  if (!live.status || live.status.scores) return null;
  const cause = live.status.fault ? "has an error" : "needs a refit";
  const effect = state.scoring ? "so its last working version is used" : "so it cannot be used yet";
  const go = button("Go to Write", () => $("#tab-write").click());
  return message("warning", `The grammar ${cause}, ${effect}.`, go);
}
