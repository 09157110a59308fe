// Undo for the grammar's text. The browser's own forgets all when a fit writes into the box.

import { state, update, watch } from "./state.js";

const PAUSE_MS = 700; // Keys closer together than this are undone as one.
const STEPS = 500; // Older texts are under History.
let [past, future] = [[], []];
let [text, lineage, lastTyped] = ["", "", 0];

function travel(from, to) {
  if (!from.length) return;
  to.push(text);
  [text, lastTyped] = [from.pop(), 0];
  update({ grammar: text });
}

export const undo = () => travel(past, future);
export const redo = () => travel(future, past);

export function startUndo(box) {
  let isTyping = false;
  box.addEventListener("beforeinput", (event) => {
    const step = { historyUndo: undo, historyRedo: redo }[event.inputType];
    if (step) event.preventDefault();
    step?.();
  });
  box.addEventListener("input", () => {
    isTyping = true;
    update({ grammar: box.value });
    isTyping = false;
  });
  ({ grammar: text, lineage } = state);
  watch(["grammar", "lineage"], () => {
    if (lineage !== state.lineage) [past, future] = [[], []];
    else if (text === state.grammar) return;
    else {
      if (!isTyping || Date.now() - lastTyped > PAUSE_MS) past = [...past.slice(-STEPS), text];
      future = [];
    }
    lastTyped = isTyping ? Date.now() : 0;
    ({ grammar: text, lineage } = state);
  });
}
