// The Stimuli job.

import { call, report } from "./api.js";
import { $, button, count, download, el, fill, fixed, formatter, table, warnings } from "./dom.js";
import { bindForm, showDefaults, values } from "./forms.js";
import { staleness } from "./grammar.js";
import { Slot } from "./jobs.js";
import { openList } from "./score.js";
import { live, state, update, watch } from "./state.js";

const ROWS = 500;
const form = $("#design");
const messages = $("#stimuli-messages");
const failed = (error) => report(messages, error);
let slot;

export function makeStimuli() {
  fill(messages, staleness());
  if (!state.scoring) return;
  const fields = { kind: "stimuli", grammar: state.scoring, words: state.words, form: values(form) };
  const design = form.elements.design.selectedOptions[0].text;
  slot.start(fields, { title: "Making stimuli", design, seed: fields.form.seed || live.start.defaults.seed });
  $("#stimuli-job").scrollIntoView({ block: "nearest" });
}

function drawn(label, { names, columns }) {
  const shown = columns.map((column) => column.slice(0, ROWS));
  const writers = shown.map((column, at) => (names[at] === "word" ? (word) => el("span.ipa", word) : formatter(column)));
  const headings = names.map((name, at) => (shown[at].some((cell) => typeof cell === "number") ? `#${name}` : ` ${name}`));
  return table(label, headings, shown[0].map((_, row) => shown.map((column, at) => writers[at](column[row]))));
}

function downloads(name, listed) {
  const save = (format) => () =>
    call("table", { ...listed, format }).then((blob) => download(`${name}.${format}`, blob), failed);
  const items = [el("button", { onclick: save("csv") }, "CSV"), el("button", { onclick: save("xlsx") }, "Workbook")];
  return el("details.menu", el("summary", "Download"), el("div", items));
}

async function sendToScore(words) {
  const blob = await call("table", { ...words, format: "tsv" });
  $("#tab-score").click();
  await openList(new File([blob], "the stimuli"));
}

function balanceCard({ balance, unbalanced }) {
  const at = (name) => balance.columns[balance.names.indexOf(name)];
  const sets = balance.names.filter((name) => name.startsWith("mean_")).map((name) => name.slice(5));
  const rows = at("measure").map((measure, row) => [
    measure,
    unbalanced.includes(measure) ? el("strong.up", "not balanced") : at("role")[row],
    ...sets.map((set) => [fixed(at(`mean_${set}`)[row]), el("span.hint", ` (${fixed(at(`sd_${set}`)[row])})`)]),
    fixed(at("std_difference")[row]),
  ]);
  const head = el("div.row", el("h2", "Balance"), el("span.hint", "mean (standard deviation)"));
  return el(
    "div.card.flush",
    { id: "balance" },
    el("div.row.spread.bar", head, downloads("balance", balance)),
    table("Balance", ["Measure", "Role", ...sets.map((set) => `#${set}`), "#Standardised difference"], rows),
  );
}

function show() {
  if (!state.stimuli) return;
  const { words, balance, candidates, design, seed } = state.stimuli;
  const total = words.columns[0].length;
  const about = [design, `seed ${seed}`, candidates && `from ${count(candidates, "candidate")}`, total > ROWS && `the first ${ROWS} are shown`];
  const head = el("div.row", el("h2", { role: "status" }, count(total, "word")), el("span.hint", about.filter(Boolean).join(" · ")));
  const actions = el("div.row", button("Send to Score", () => sendToScore(words).catch(failed)), downloads("stimuli", words));
  const card = el("div.card.flush", { id: "items" }, el("div.row.spread.bar", head, actions), drawn("Stimuli", words));
  fill($("#made"), balance?.columns.length > 0 && balanceCard(state.stimuli), card);
}

function finished(result, { design, seed }) {
  fill(messages, staleness(), warnings(result.notes));
  const saved = update({ stimuli: { ...result, design, seed } });
  $("#made .bar").scrollIntoView({ block: "nearest" });
  return saved;
}

const options = (names) => [...new Set(names)].filter(Boolean).map((value) => el("option", { value }));

export function startStimuli() {
  const { defaults, models } = live.start;
  bindForm(form, makeStimuli);
  // A blank "Matched on" means the design's own choice, which is not the same for all.
  const showUsual = () => showDefaults(form, { ...defaults, ...(form.elements.design.value === "disagree" && { on: "length" }) });
  watch(["forms"], showUsual);
  showUsual();
  fill($("#measures"), options(["penalty", "log_prob", "length", "syllables", ...models]));
  watch(["status"], () => {
    fill($("#constraint-names"), options(live.usable?.constraints.flatMap((one) => [one.family, one.name]) ?? []));
    fill(messages, staleness());
  });
  slot = new Slot($("#stimuli-job"), finished, failed);
  watch(["stimuli"], show);
  show();
}
