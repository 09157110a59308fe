// The Score job.

import { call, report, upload } from "./api.js";
import { $, all, button, count, download, el, fill, fixed, formatter, message, roving, serial, type, warnings } from "./dom.js";
import { onFile } from "./files.js";
import { bindForm, values } from "./forms.js";
import { staleness } from "./grammar.js";
import { bindCheck, bindText, live, state, update, watch } from "./state.js";
import { byCost, detail, marked, percent } from "./word.js";

const EXAMPLES = "blɪk\nbnɪk\nˈstɹæmpəl\nŋɪzp\nlbɪk\nbəˈnænə\nˈfɹɛpkɪd\n";
const HEADINGS = { penalty: "Penalty", log_prob: "Log prob.", parse: "Parse", percentile_at_length: "Percentile" };
const ABOUT = {
  penalty: "The sum of the violations' weights; 0 is perfect",
  percentile_at_length: "The share of real words of the same length whose penalty is at least as high",
};
const box = $("#words");
const view = { sort: "", descending: false, offset: 0, unread_only: false, line: 1 };
let sheet = null;

function models() {
  const { variants, ...ticked } = values($("#models"));
  return [...Object.keys(ticked).filter((name) => ticked[name]), variants].filter(Boolean);
}

const asked = () => ({ ...view, grammar: state.scoring, words: state.list ? "" : state.words, models: models() });
const valuesOf = (row) => Object.fromEntries(sheet.names.map((name, at) => [name, row.cells[at]]));

const refresh = serial(async () => {
  if ($("#score").hidden) return;
  const place = $("#score-messages");
  const hasWords = Boolean(state.list || state.words.trim());
  $("#score").setAttribute("aria-busy", true);
  try {
    sheet = hasWords && state.scoring ? await call("score", asked()) : null;
    fill(place, staleness(), sheet?.problem && message("warning", sheet.problem), warnings(sheet?.notes ?? []));
  } catch (error) {
    sheet = null;
    report(place, error);
    if (!error.offline) place.prepend(staleness() ?? "");
  }
  $("#score").removeAttribute("aria-busy");
  $("#score-empty").hidden = Boolean(sheet ? sheet.total : hasWords);
  $("#scored").hidden = !sheet?.total;
  if (sheet?.total) draw();
});

function change(changes) {
  Object.assign(view, changes);
  return refresh();
}

function heading(name, numeric, label = HEADINGS[name] ?? name) {
  const sorted = view.sort === name;
  const next = !sorted ? { sort: name } : view.descending ? { sort: "" } : { descending: true };
  const onclick = () => change({ descending: false, offset: 0, ...next });
  const order = sorted ? (view.descending ? "descending" : "ascending") : null;
  const attributes = { scope: "col", "aria-sort": order, title: ABOUT[name] };
  return el(numeric ? "th.number" : "th", attributes, el("button", { onclick, "data-name": name }, label));
}

const clipped = (text) => el("span.clipped", { title: text }, text);

function worst({ violations }) {
  const names = [...new Set(byCost(violations).filter((one) => one.cost > 0).map((one) => one.name))];
  return [names[0] && clipped(names[0]), names[1] && el("span.count", `+${names.length - 1}`)];
}

/** Each column as its heading and a function from a row to its cell. */
function columns() {
  const at = (name) => sheet.names.indexOf(name);
  const number = (name, write) => [heading(name, true), (row) => el("td.number", write(row.cells[at(name)]))];
  const text = (name) => [heading(name), (row) => el("td", clipped(row.cells[at(name)]))];
  const share = (value) => [percent(value), el("i.meter", { style: { "--share": `${value ?? 0}%` } })];
  const own = [...Object.keys(HEADINGS), "percentile"];
  const rivals = sheet.names.slice(sheet.given).filter((name) => !own.includes(name));
  const rival = (name) => {
    const cells = sheet.rows.map((row) => row.cells[at(name)]);
    return cells.some((cell) => typeof cell === "number") ? number(name, formatter(cells)) : text(name);
  };
  return [
    [heading("word", false, "Word"), (row) => el("th.ipa", { scope: "row" }, clipped(row.cells[at("word")]))],
    [heading("parse"), (row) => el("td", marked(row))],
    number("penalty", (value) => el("strong", fixed(value))),
    ...(sheet.real ? [number("percentile_at_length", share)] : []),
    ...rivals.map(rival),
    [el("th", { scope: "col" }, "Violates"), (row) => el("td.worst", worst(row))],
    number("log_prob", fixed),
    ...sheet.names.slice(0, sheet.given).filter((name) => name !== "word").map(text),
  ];
}

function choose(row) {
  const lines = all("#sheet tbody tr");
  const chosen = lines[sheet.rows.findIndex((one) => one.line === row.line)];
  for (const line of lines) {
    line.ariaCurrent = line === chosen ? "true" : null;
    line.tabIndex = line === (chosen ?? lines[0]) ? 0 : -1;
  }
  fill($("#detail"), detail(row, valuesOf(row), sheet.real));
}

function draw() {
  const { rows, total, unread, offset, page, listed } = sheet;
  const focused = document.activeElement.dataset.name;
  const inRows = document.activeElement.matches("#sheet tr");
  const shown = columns();
  const cells = (row) =>
    row.error
      ? [shown[0][1](row), el("td.unreadable", { colspan: shown.length - 1 }, row.error.message)]
      : shown.map(([, cell]) => cell(row));
  const body = rows.map((row) => el("tr", { onfocus: () => ((view.line = row.line), choose(row)), tabindex: -1 }, cells(row)));
  fill($("#sheet"), el("table", el("thead", el("tr", shown.map(([head]) => head))), el("tbody", body)));
  all("#sheet thead button").find((one) => one.dataset.name === focused)?.focus();
  $("#tally").textContent = count(total, "word");
  view.unread_only &&= unread > 0;
  Object.assign($("#unread"), { hidden: !unread, textContent: `${fixed(unread, 0)} unreadable`, ariaPressed: view.unread_only });
  $("#pager").hidden = listed <= page;
  $("#range").textContent = `${fixed(offset + 1, 0)}–${fixed(offset + rows.length, 0)} of ${fixed(listed, 0)}`;
  $("#previous").ariaDisabled = offset === 0;
  $("#next").ariaDisabled = offset + page >= listed;
  choose(sheet.focus);
  if (inRows) $("#sheet tr[tabindex='0']").focus({ preventScroll: true });
}

const cursorLine = () => box.value.slice(0, box.selectionStart).split("\n").length;
const followCursor = () => cursorLine() !== view.line && change({ line: cursorLine() });

/** Put another list in place of the present one, with a way back. */
export async function openList(file) {
  try {
    const { text, ...list } = await upload("list", file);
    const before = { words: state.words, list: state.list };
    Object.assign(view, { offset: 0, line: 1, sort: "" });
    update(text == null ? { list } : { words: text, list: null });
    const close = () => fill($("#banner"));
    const undo = (before.words || before.list) && button("Undo", () => (close(), update(before)));
    const notice = `Read ${count(list.size, "word")} from ${list.name}. ${list.notes.join(". ")}`;
    fill($("#banner"), message("info", notice, undo, button("Close", close)));
  } catch (error) {
    report($("#score-messages"), error);
  }
}

function showList() {
  const { list } = state;
  box.hidden = Boolean(list);
  const close = button("Close", () => update({ list: null }));
  fill($("#long-list"), list && message("info", `${list.name}: ${count(list.size, "word")}, too many to edit here.`, close));
}

const isMark = (symbol) => /[\p{M}\p{Lm}\p{Sk}]/u.test(symbol);

function showChart() {
  const { symbols = [], has_ipa: isBilingual } = live.usable ?? {};
  const key = (symbol, at) =>
    el("button.ipa", { tabindex: at ? -1 : 0, onclick: () => type(box, symbol) }, /\p{M}/u.test(symbol) ? `◌${symbol}` : symbol);
  fill($("#keys"), symbols.toSorted((a, b) => isMark(a) - isMark(b) || a.localeCompare(b, "en")).map(key));
  $("#ipa-choice").hidden = !isBilingual;
  $("#examples").hidden = !["ɪ", "ŋ", "æ", "ɹ", "ˈ"].every((symbol) => symbols.includes(symbol));
  box.placeholder = $("#examples").hidden ? "Type a word" : "blɪk\nB N IH1 K";
}

async function save(format) {
  try {
    download(`scores.${format}`, await call("scores", { ...asked(), format, explain: $("#explain").checked }));
  } catch (error) {
    report($("#score-messages"), error);
  }
}

function turnPage(step) {
  $("#sheet").scrollTop = 0;
  change({ offset: Math.max(0, sheet.offset + step * sheet.page) });
}

export function startScore() {
  const choice = (name) => el("label.check", el("input", { type: "checkbox", name }), name);
  const variants = el("input.code", { name: "variants", placeholder: "e.g. neighbors:list", spellcheck: false });
  fill($("#models"), el("div.fields", live.start.models.map(choice), el("label.wide", "Variants", variants)));
  bindForm($("#models"));
  const countModels = () => ($("#rival-count").textContent = models().length || "");
  $("#models").addEventListener("change", () => (countModels(), refresh()));
  countModels();
  // Before the text is stored, so that the call which that causes has the line.
  box.addEventListener("input", () => (view.line = cursorLine()));
  bindText(box, "words");
  bindCheck($("#show-ipa"), "ipa");
  for (const name of ["keyup", "click"]) box.addEventListener(name, followCursor);
  onFile($("#open-list"), $("#score"), openList);
  roving($("#sheet"), "tbody tr", ["ArrowUp", "ArrowDown"]);
  roving($("#keys"), "button", ["ArrowLeft", "ArrowRight"]);
  $("#examples").onclick = async () => {
    view.line = 2;
    update({ words: EXAMPLES });
    await refresh();
    $("#sheet tr[aria-current]")?.focus({ preventScroll: true });
  };
  $("#previous").onclick = () => turnPage(-1);
  $("#next").onclick = () => turnPage(1);
  $("#unread").onclick = () => change({ unread_only: !view.unread_only, offset: 0 });
  for (const one of all("[data-scores]")) one.onclick = () => save(one.dataset.scores);
  watch(["tab", "words", "list", "status", "scoring", "lexicon", "skip_unknown", "ipa"], refresh);
  watch(["list"], showList);
  watch(["status"], showChart);
  showList();
}
