// Start the page, and switch between its three jobs.

import { call, signIn } from "./api.js";
import { $, all, el, fill, roving } from "./dom.js";
import { startGrammar } from "./grammar.js";
import { startScore } from "./score.js";
import { announce, live, restore, state, watch } from "./state.js";
import { makeStimuli, startStimuli } from "./stimuli.js";
import { refit, startWrite } from "./write.js";

const tabs = all("[role=tab]");
const panelOf = (tab) => $(`#${tab.getAttribute("aria-controls")}`);

function showTab(chosen) {
  for (const tab of tabs) {
    tab.ariaSelected = tab === chosen;
    tab.tabIndex = tab === chosen ? 0 : -1;
    panelOf(tab).hidden = tab !== chosen;
  }
  history.replaceState(null, "", `#/${panelOf(chosen).id}`);
  announce("tab");
}

function showContext() {
  const edited = state.grammar !== live.start.text && state.name === live.start.name;
  const lexicon = state.lexicon?.name ?? live.start.lexicon;
  fill($("#context"), "Grammar ", el("strong", state.name), edited && " (edited)", " · Lexicon ", el("strong", lexicon));
  document.title = `${state.name} · maxent`;
}

function onKey(event) {
  const menu = $(".menu[open]");
  if (event.key === "Escape" && menu) {
    menu.open = false;
    menu.firstElementChild.focus();
  }
  if (!(event.ctrlKey || event.metaKey) || event.repeat) return;
  const action = !$("#write").hidden
    ? { Enter: refit, s: () => $("#save-grammar").click() }[event.key]
    : !$("#stimuli").hidden && event.key === "Enter" && makeStimuli;
  if (action) {
    event.preventDefault();
    action();
  }
}

function closeMenus({ target }) {
  for (const menu of all(".menu[open]")) {
    const chose = menu.contains(target) && target.closest("button");
    if (chose) menu.firstElementChild.focus();
    if (chose || !menu.contains(target)) menu.open = false;
  }
}

async function start() {
  await signIn();
  const started = await call("start");
  await restore(started.identity);
  live.start = started;
  const modifier = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";
  for (const one of all(".shortcut")) one.textContent = `${modifier} Enter`;
  for (const one of all(".upload-limit")) one.textContent = `${started.upload_limit / 1e6} MB`;
  for (const tab of tabs) tab.onclick = () => showTab(tab);
  roving($("[role=tablist]"), "[role=tab]", ["ArrowLeft", "ArrowRight"], showTab);
  addEventListener("keydown", onKey);
  addEventListener("click", closeMenus);
  watch(["grammar", "name", "lexicon"], showContext);
  showTab(tabs.find((tab) => location.hash === `#/${panelOf(tab).id}`) ?? tabs[0]);
  startScore();
  startWrite();
  startStimuli();
  await startGrammar();
  showContext();
  $("main").hidden = false;
  if (!$("#score").hidden && matchMedia("(pointer: fine)").matches) $("#words").focus();
}

start().catch((error) => {
  if (!error.offline) throw error;
});
