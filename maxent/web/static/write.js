// The Write job.

import { call, report, upload } from "./api.js";
import { $, all, button, count, download, el, explained, fill, message, serial, warnings } from "./dom.js";
import { goTo, markFault, reveal, startEditor, textAtCursor } from "./editor.js";
import { onFile } from "./files.js";
import { bindForm, showDefaults, values } from "./forms.js";
import { openGrammar, replaceGrammar } from "./grammar.js";
import { Slot } from "./jobs.js";
import { showCritique, showMoves } from "./moves.js";
import { bindCheck, live, state, update, watch } from "./state.js";

const messages = $("#write-messages");
let work, critic;

const jump = ({ line, column }) => line && button(`Go to line ${line}`, () => goTo(line, column));
const failed = (error) => report(messages, error, jump(error));
const stem = () => state.name.replace(/\.\w+$/, "");

/** Make a handler that shows its failures. */
const guarded = (action) => (...given) => (fill(messages), action(...given).catch(failed));

function showVerdict() {
  const { fault, constraints, unweighted, scores } = live.status;
  markFault(fault?.line);
  $("#grammar").ariaInvalid = Boolean(fault);
  if (fault) return fill($("#verdict"), message("error", fault, jump(fault)));
  const needs = unweighted ? `; ${unweighted} without a weight yet` : scores ? "" : "; refit to learn the onsets";
  fill($("#verdict"), el("p.hint", `No errors. ${count(constraints.length, "constraint")}${needs}.`));
}

let query = { text: "", quiet: true };
const lookUp = serial(async () => {
  const { text, quiet } = query;
  if (!text) return fill($("#members"));
  try {
    const found = await call("class", { grammar: live.usable?.text ?? state.grammar, query: text });
    if (quiet) $("#query").value = text;
    const chip = ([name, ipa]) => el("li", el("span.ipa", ipa), name !== ipa && el("small", name));
    const description = found.description && [" · ", el("code", found.description)];
    const summary = el("p.hint", count(found.size, "segment"), description, found.note && ` · ${found.note}`);
    fill($("#members"), summary, el("ul.chips", { tabindex: 0, "aria-label": "Members" }, found.segments.map(chip)));
  } catch (error) {
    if (!quiet) fill($("#members"), el("div.unreadable", explained(error)));
  }
});

function lookUpAtCursor() {
  const text = textAtCursor();
  if (!text || text === query.text) return;
  query = { text, quiet: true };
  lookUp();
}

function run(kind, title, fields) {
  if (work.running?.kind === "induce") {
    return fill(messages, message("info", "Induction is still running. Wait for it, or cancel it first."));
  }
  fill(messages);
  if (kind !== "report") critic.cancel();
  const { grammar, baseline, words } = state;
  work.start({ kind, grammar, baseline, words, ...fields }, { kind, title, grammar, format: fields.format });
}

export const refit = () => run("fit", "Fitting", { settings: values($("#settings")) });

function induce() {
  run("induce", "Inducing", { settings: values($("#settings")), form: values($("#induce")) });
}

const criticise = () => critic.start({ kind: "criticise", grammar: state.grammar }, { title: "Criticising" });

async function finished({ text, ...fit }, about) {
  fill(messages, warnings(fit.notes));
  if (about.kind === "report") return download(`${stem()}.${about.format}`, text);
  const why = about.kind === "fit" ? "before a fit" : "before induction";
  const accept = async () => {
    await replaceGrammar(text, why, { baseline: text, fit, critique: null });
    // Where the panels are stacked, scrolling would take the editor from under the cursor.
    const isBeside = $("#fit-card").offsetLeft > $("#editor").offsetWidth;
    const shown = messages.firstChild ? messages : $("#fit-card");
    if (isBeside || document.activeElement !== $("#grammar")) shown.scrollIntoView({ block: "nearest" });
    criticise();
  };
  if (state.grammar === about.grammar) return accept();
  // The user typed meanwhile, and those edits stay.
  update({ fit, versions: [{ text, name: state.name, why: "a result set aside", time: Date.now() }, ...state.versions] });
  const notice = "You edited the grammar meanwhile, so the result was not written in. Refit, or take the result; your edits then go under Versions.";
  messages.append(message("warning", notice, button("Take the result", () => (fill(messages), accept()))));
  messages.scrollIntoView({ block: "nearest" });
}

/** Have the server edit the text, and ask again if the user typed meanwhile. */
async function edited(path, fields) {
  for (;;) {
    const grammar = state.grammar;
    const { text } = await call(path, { ...fields, grammar });
    if (grammar === state.grammar) return text;
  }
}

const add = guarded(async (suggestion, adder) => {
  adder.ariaDisabled = true;
  try {
    await replaceGrammar(await edited("add", suggestion), "before a suggestion");
  } catch (error) {
    adder.ariaDisabled = false;
    throw error;
  }
  Object.assign(adder, { textContent: "Added", ariaLabel: `Added ${suggestion.pattern}` });
  reveal(live.usable?.constraints.at(-1)?.line ?? 1);
});

const openFile = guarded(async (file) => {
  const { text, name } = await upload("grammar", file);
  await openGrammar(text, name, `before ${name} was opened`);
});

const startAfresh = guarded(async (chart) => {
  const { text } = await call("chart", { chart, blank: true });
  await openGrammar(text, "grammar.yaml", "before a new grammar");
});

const openChart = guarded(async (file) => {
  const chart = await upload("chart", file);
  await update({ chart });
  const text = await edited("chart", { chart: chart.name }).catch(() => state.grammar);
  await replaceGrammar(text, "before a chart was loaded", { scoring: "" });
  const afresh = button("Start a new grammar", () => startAfresh(chart.name));
  const notice = live.status.fault ? "The grammar in the editor does not suit it." : "The grammar now uses it.";
  fill(messages, message("info", `Loaded ${chart.name}. ${notice}`, afresh), warnings(chart.notes));
  messages.scrollIntoView({ block: "nearest" });
});

const openLexicon = guarded(async (file) => {
  const lexicon = await upload("lexicon", file);
  await update({ lexicon });
  fill(messages, warnings(lexicon.notes));
});

function showFiles() {
  const { chart, lexicon } = state;
  const drop = (role) => el("button.link", { onclick: () => update({ [role]: null }), "aria-label": `Remove the ${role}` }, "Remove");
  const loaded = (role, file, noun) => [el("strong", file.name), ` ${count(file.size, noun)} `, drop(role)];
  const own = [el("strong", live.start.chart ?? "The grammar's chart"), live.usable && ` ${count(live.usable.segments, "segment")}`];
  fill($("#chart-file span"), chart ? loaded("chart", chart, "segment") : own);
  fill($("#lexicon-file span"), lexicon ? loaded("lexicon", lexicon, "word") : [el("strong", live.start.lexicon), " lexicon"]);
}

function showVersions() {
  const { text, name } = live.start;
  const item = (label, note, onclick) => el("button", { onclick }, label, el("small", note));
  const earlier = (one) => {
    const time = new Date(one.time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    return item(`${one.name}, ${one.why}`, time, () => openGrammar(one.text, one.name, "before going back"));
  };
  const charts = [...new Set([state.chart?.name, live.start.chart, "english", "ipa"])].filter(Boolean);
  fill(
    $("#versions > div"),
    state.versions.map(earlier),
    item(name, "as it was opened", () => openGrammar(text, name, "before going back")),
    charts.map((chart) => item("New grammar", `on the chart ${chart}`, () => startAfresh(chart))),
  );
}

export function startWrite() {
  startEditor();
  bindForm($("#settings"), refit);
  bindForm($("#induce"), induce);
  showDefaults($("#induce"), { seed: live.start.defaults.seed });
  bindCheck($("#skip-unknown"), "skip_unknown");
  work = new Slot($("#write-job"), finished, failed);
  const criticFailed = (error) => report($("#critique"), error, jump(error));
  critic = new Slot($("#critic-job"), (critique) => update({ critique }), criticFailed);
  $("#refit").onclick = refit;
  $("#criticise").onclick = criticise;
  $("#save-grammar").onclick = () => download(`${stem()}.yaml`, state.grammar);
  for (const one of all("[data-report]")) {
    one.onclick = () => run("report", "Writing the report", { format: one.dataset.report });
  }
  $("#query").oninput = () => ((query = { text: $("#query").value.trim(), quiet: false }), lookUp());
  for (const name of ["keyup", "mouseup"]) $("#grammar").addEventListener(name, lookUpAtCursor);
  onFile($("#open-grammar"), $("#editor-card"), openFile);
  onFile($("#open-chart"), $("#chart-file"), openChart);
  onFile($("#open-lexicon"), $("#lexicon-file"), openLexicon);
  watch(["status"], showVerdict);
  watch(["status"], () => query.text && lookUp());
  for (const [keys, show] of [
    [["chart", "lexicon", "status"], showFiles],
    [["versions", "chart"], showVersions],
    [["fit"], showMoves],
    [["critique"], () => showCritique(add)],
  ]) {
    watch(keys, show);
    show();
  }
}
