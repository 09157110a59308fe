// Ways to give the page a file, and the preview that asks how to read an ambiguous one.
//
// A file in use is { id, name, options }. Its bytes are kept once, among the project's `files`.

import { call, Failure, upload } from "./api.js";
import { $, count, el, fill, message, serial, warnings } from "./dom.js";
import { workingSetup } from "./setup.js";
import { live } from "./state.js";

const OF_RATINGS = ["rating", "group", "participant"];
const COLUMNS = ["words", ...OF_RATINGS];
const WAYS = ["reading", "where", "alphabet"];
const dialog = $("#preview");
const form = $("#preview form");

export function onFile(opener, target, take, { multiple = false } = {}) {
  const give = (files) => files.length && take(multiple ? [...files] : files[0]);
  opener.addEventListener("click", () => {
    const picker = Object.assign($("#picker"), { value: "", multiple });
    picker.onchange = () => give(picker.files);
    picker.click();
  });
  const hasFiles = (event) => event.dataTransfer.types.includes("Files");
  target.addEventListener("dragover", (event) => target.classList.toggle("dropping", hasFiles(event)));
  target.addEventListener("dragleave", () => target.classList.remove("dropping"));
  target.addEventListener("drop", (event) => {
    target.classList.remove("dropping");
    if (!event.defaultPrevented && hasFiles(event)) give(event.dataTransfer.files);
    if (hasFiles(event)) event.preventDefault();
  });
}

// A file dropped anywhere else would take the page's place.
for (const name of ["dragover", "drop"]) {
  addEventListener(name, (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
}

/** A blob's bytes in base 64. */
export const encoded = (blob) =>
  new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result.split("base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });

/** Send a file to the server. `kept` is the change that stores it in a project. */
export async function sent(chosen) {
  const { name, size } = chosen;
  if (size > live.start.upload_limit) {
    const limit = `the page's limit of ${live.start.upload_limit / 1e6} MB`;
    throw new Failure({ message: `${name} is over ${limit}; use the command line for it` });
  }
  const bytes = await chosen.arrayBuffer().catch(() => {
    throw new Failure({ message: `${name} cannot be read; choose a file, not a folder` });
  });
  const [{ id }, data] = await Promise.all([upload(name, bytes), encoded(new Blob([bytes]))]);
  return { file: { id, name, options: {} }, kept: { [`files/${id}`]: { name, data } } };
}

const read = (role, file) =>
  call("read", { ...(role === "list" && workingSetup()), role, file }).then((found) => ({ ...found, file: { ...file, size: found.size } }));

function choices(select, names, chosen, blank) {
  fill(
    select,
    blank && el("option", { value: "" }, blank),
    names.map((name) => el("option", name)),
  );
  select.value = names.includes(chosen) ? chosen : blank ? "" : names[0];
}

/** A column goes by its heading, or else by its number. Titles may stand above the header. */
function showPreview({ sheets, sheet, rows }, options) {
  const filled = rows.map((row) => row.filter(Boolean).length);
  const top = form.elements.header.checked ? filled.indexOf(Math.max(...filled)) : -1;
  const names = (rows[0] ?? []).map((_, at) => rows[top]?.[at] || String(at + 1));
  form.elements.sheet.closest("label").hidden = sheets.length < 2;
  choices(form.elements.sheet, sheets, sheet);
  for (const key of COLUMNS) choices(form.elements[key], names, options[key], "let maxent decide");
  const marked = (at) => (COLUMNS.some((key) => options[key] === names[at]) ? "chosen" : "");
  const pick = (name) => () => {
    form.elements.words.value = name;
    form.elements.words.dispatchEvent(new Event("change", { bubbles: true }));
  };
  const head = names.map((name, at) =>
    el(`th.${marked(at)}`, el("button", { type: "button", onclick: pick(name) }, name)),
  );
  const body = rows.slice(top + 1).map((row) =>
    el(
      "tr",
      row.map((cell, at) => el(`td.${marked(at)}`, el("span.clipped", cell))),
    ),
  );
  fill($("#preview-rows"), el("table", el("thead", el("tr", head)), el("tbody", body)));
}

/** Show the file's first rows, and try each choice as it is made. Give null if none is taken. */
export async function ask(role, file) {
  let [options, found] = [file.options, null];
  const attempt = serial(async () => {
    const tried = { ...file, options };
    found = null;
    form.elements.use.disabled = true;
    try {
      const preview = await call("preview", { file: tried });
      if (options !== tried.options) return;
      showPreview(preview, options);
      if (preview.sheets[1]) tried.options = { ...options, sheet: preview.sheet };
      found = await read(role, tried);
      form.elements.plan.value = found.plan;
      fill(
        $("#preview-verdict"),
        message("info", `${count(found.size, "word")}: ${found.first.join(", ")}`),
        warnings(found.notes),
      );
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      fill($("#preview-verdict"), message("warning", error));
    }
    form.elements.use.disabled = !found;
  });
  form.onchange = ({ target }) => {
    const chosen = Object.fromEntries([...COLUMNS, ...WAYS].map((key) => [key, form.elements[key].value]));
    const afresh = ["sheet", "header"].includes(target.name) && Object.fromEntries(COLUMNS.map((key) => [key, ""]));
    options = { ...options, ...chosen, ...afresh, ...(target.name === "sheet" && { sheet: target.value }) };
    if (afresh) options.plan = target.name === "header" ? `header: ${target.checked}` : "";
    if (target.name === "plan") {
      // The plan has every choice, so the controls that would overrule it are cleared.
      for (const key of ["words", ...WAYS]) options[key] = form.elements[key].value = "";
      options.plan = target.value;
    }
    attempt();
  };
  for (const key of [...WAYS, "plan"]) form.elements[key].value = options[key] ?? "";
  form.elements.header.checked = !/^\d+$/.test(options.words ?? "");
  for (const key of OF_RATINGS) form.elements[key].closest("label").hidden = role !== "ratings";
  $("#preview h2").textContent = `How should ${file.name} be read?`;
  await attempt();
  dialog.returnValue = "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve, { once: true }));
  return dialog.returnValue === "use" ? found : null;
}

/** Read a file in a role, asking where it is ambiguous. Give null if the user gives up. */
export async function readOrAsk(role, file) {
  const found = await read(role, file).catch((error) => {
    if (!error.ambiguous) throw error;
    return ask(role, file);
  });
  if (found) navigator.storage?.persist?.(); // Or a browser that is short of room may clear the store.
  return found;
}

export async function opened(role, chosen) {
  const { file, kept } = await sent(chosen);
  const found = await readOrAsk(role, file);
  return found && { ...found, kept };
}
