// The sketch: the open grammar's statements. Each opens to its examples, and can be edited.

import { call, report, reportingIn } from "./api.js";
import { $, button, count, el, fill, fixed, records, serial, warnings } from "./dom.js";
import { goTo } from "./editor.js";
import { refit } from "./fitting.js";
import { madeWith } from "./results.js";
import { edited, replaced, unusable, workingSetup } from "./setup.js";
import { live, same, state, update, watch } from "./state.js";
import { marked } from "./word.js";

const AT_ONCE = 40;
const place = $("#sketch");
const open = new Set(); // The names of the statements that are open, which stay so over a refit.
let shown = null; // The request whose sketch is on show.

const field = (label, control) => el("label.wide", label, control);

function editor(row, written) {
  const id = encodeURIComponent(state.lineage + row.constraint);
  const draft = state.drafts[id] ?? { title: written.name, note: written.note, pattern: written.pattern };
  const messages = el("div", { role: "status" });
  const [title, note] = [el("input", { value: draft.title }), el("input", { value: draft.note })];
  const pattern = el("textarea.code", { rows: draft.pattern.split("\n").length, spellcheck: false }, draft.pattern);
  const typed = () => ({ title: title.value, note: note.value, pattern: pattern.value });
  const reminder = el("p.hint.wide", { hidden: "" }, "Check that the sentence still says what the pattern does.");
  const oninput = () => {
    reminder.hidden = !note.value || pattern.value === written.pattern;
    update({ [`drafts/${id}`]: typed() });
  };
  const save = reportingIn(messages)(async (changes) => {
    const grammar = await edited("restate", { constraint: row.constraint, ...changes }).catch((error) => {
      throw Object.assign(error, { line: null }); // It is of a text that was not written in.
    });
    open.add(title.value.trim() || pattern.value.trim());
    update({ ...replaced(`before ${row.constraint} was changed`, { grammar }), [`drafts/${id}`]: null });
    refit();
  });
  const onsubmit = (event) => {
    event.preventDefault();
    save(typed());
  };
  const line = () => live.usable?.constraints.find((one) => one.name === row.constraint)?.line ?? 1;
  const actions = [
    el("button.small.primary", "Save and refit"),
    button("Remove", () => save({ remove: true })),
    el("button.link", { type: "button", onclick: () => goTo(line()) }, "Show in the grammar"),
  ];
  const fields = el(
    "div.fields",
    field("Name", title),
    field("Sentence", note),
    field(`Pattern${written.scope}`, pattern),
    reminder,
  );
  return el("form.results", { oninput, onsubmit }, fields, messages, el("div.row", actions));
}

function examples(row, { exceptions }) {
  const word = ({ spelling, segments, violations }) => {
    const own = violations.filter((one) => one.name === row.constraint).map((one) => ({ ...one, cost: 4 }));
    return el("li", marked({ segments, violations: own }), spelling && el("small", spelling));
  };
  const some = exceptions.length < row.exceptions ? `; the ${exceptions.length} shortest` : "";
  return el(
    "div.results",
    el("h3", exceptions.length ? count(row.exceptions, "exception") + some : "No exceptions"),
    el(
      "p.hint",
      `Violated ${count(Math.round(row.observed), "time")}, where chance would give ${fixed(row.chance, row.chance < 10 ? 1 : 0)}.`,
    ),
    exceptions.length
      ? el("ul.exceptions", exceptions.map(word))
      : row.examples && el("p", "It rules out ", el("span.ipa", row.examples)),
  );
}

function statement(row, made) {
  const body = el("div.opened");
  const load = () =>
    call("statement", { ...made, constraint: row.constraint }).then(
      (written) => fill(body, examples(row, written), editor(row, written)),
      (error) => report(body, error),
    );
  const ontoggle = ({ target }) => {
    open[target.open ? "add" : "delete"](row.constraint);
    if (target.open && !body.firstChild) load();
  };
  const figure = (name, value) => el("span.number", el("small", name), fixed(value) || "–");
  const about = [
    el("strong", row.constraint),
    el("p", row.statement || el("code", row.pattern)),
    el("small", [row.topic, row.loans && "its exceptions are likely loans"].filter(Boolean).join(" · ")),
  ];
  const summary = el(
    "summary",
    el("div", about),
    el("span.ipa.clipped", row.examples),
    figure("O/E", row.o_over_e),
    figure("Weight", row.weight),
  );
  return el("details.statement", { ontoggle, open: open.has(row.constraint) ? "" : null }, summary, body);
}

function statements(rows, made) {
  const more = button(`Show more of the other ${fixed(rows.length - AT_ONCE, 0)}`, () =>
    more.replaceWith(...statements(rows.slice(AT_ONCE), made)),
  );
  return [...rows.slice(0, AT_ONCE).map((row) => statement(row, made)), ...(rows.length > AT_ONCE ? [more] : [])];
}

function view({ inventory, syllables, table, notes }, made) {
  const pair = (name, value) => el("div", el("dt", name), el("dd", value));
  const shapes = records(syllables).map(({ shape, share, example }) =>
    el("span", { title: example }, shape, el("small", ` ${fixed(100 * share, share < 0.01 ? 1 : 0)}% `)),
  );
  return [
    el("p.hint.made", madeWith(made).join(" · ")),
    warnings(notes),
    el(
      "dl.outline",
      records(inventory).map(({ kind, segments }) => pair(kind, el("span.ipa", segments))),
      shapes.length > 0 && pair("syllables", shapes),
    ),
    el(
      "div",
      el("h3", "Statements"),
      el(
        "p.hint",
        "Open one to see its exceptions, or to change it. O/E is its violations over those expected by chance.",
      ),
    ),
    el("div", statements(records(table), made)),
  ];
}

const refresh = serial(async () => {
  if ($("#learn").hidden || $("#learning-steps").hidden) return;
  const isEmpty = !live.usable?.constraints.length;
  const made = !isEmpty && state.working && { ...workingSetup(), stratum: "", usual_lexicon: live.usable.lexicon };
  const isFitting = Object.values(state.jobs).some(({ kind }) => kind === "fit");
  fill($("#sketch-messages"), !isEmpty && !isFitting && unusable());
  $("#sketch-hint").hidden = !isEmpty;
  place.ariaBusy = isFitting || !same(made, shown);
  if (same(made, shown) || isFitting) return;
  try {
    fill(place, made && view(await call("sketch", made), made));
    shown = made;
  } catch (error) {
    report(place, error);
    shown = null;
  }
  place.ariaBusy = false;
});

export const startSketch = () => watch(["panel", "status", "jobs", "skip_unknown"], refresh);
