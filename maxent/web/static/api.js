// Calls to the server, which keeps nothing: each call carries the grammar and names the uploads.

import { $, button, fill, message } from "./dom.js";
import { announce, live, state } from "./state.js";

const UPLOADS = ["chart", "lexicon", "list"];
const KEY = "maxent/key";
const RETRY_MS = 1500;
let ownKey = "";
let retry = null;

/** An error that the user can mend. One that is `offline` is already shown, above the page. */
export class Failure extends Error {
  constructor(described, status = 400) {
    super(described.message);
    Object.assign(this, described, { status, offline: status === 0 || status === 403 });
  }
}

// A tab that is opened after a restart stores the new key, and older tabs then use it too.
function key() {
  try {
    return localStorage.getItem(KEY) ?? ownKey;
  } catch {
    return ownKey;
  }
}

async function post(path, body, offered) {
  const headers = { "X-Maxent-Key": offered };
  let response, reply;
  try {
    response = await fetch(`api/${path}`, { method: "POST", body, headers });
    reply = await (response.headers.get("Content-Type") === "application/json" ? response.json() : response.blob());
  } catch {
    throw new Failure({ message: "The server has stopped." }, 0);
  }
  if (response.ok) return reply;
  throw new Failure(reply.error, response.status);
}

function disconnected({ status }) {
  const cause = status
    ? "This page needs the address that 'maxent serve' printed, with its key. Open that address."
    : "The server has stopped. Run 'maxent serve' again to carry on.";
  const shown = $("#connection");
  if (!shown.textContent.includes(cause)) {
    const save = live.start && button("Download the grammar", () => $("#save-grammar").click());
    fill(shown, message("error", `${cause} Your edits are kept in this browser.`, save));
  }
  retry ??= setTimeout(async () => {
    retry = null;
    await send("key", "{}").catch(() => {});
  }, RETRY_MS);
}

async function send(path, body) {
  try {
    const reply = await post(path, body, key());
    if ($("#connection").firstChild) {
      fill($("#connection"));
      if (live.start) announce("connection");
      else location.reload();
    }
    return reply;
  } catch (error) {
    if (error.offline) disconnected(error);
    throw error;
  }
}

/** Take the key out of the address, so that it is in no bookmark or screenshot. */
export async function signIn() {
  const offered = new URLSearchParams(location.search).get("key");
  if (!offered) return;
  history.replaceState(null, "", location.pathname + location.hash);
  try {
    ownKey = (await post("key", "{}", offered)).key;
    localStorage.setItem(KEY, ownKey);
  } catch {
    // An old address. The stored key may still serve; if not, the next call says so.
  }
}

export async function upload(role, file, name = file.name) {
  if (file.size > live.start.upload_limit) {
    const limit = `the page's limit of ${live.start.upload_limit / 1e6} MB`;
    throw new Failure({ message: `${name} is over ${limit}; use the command line for it` });
  }
  // A copy, since the file on disk may change or go.
  const bytes = await file.arrayBuffer().catch(() => {
    throw new Failure({ message: `${name} cannot be read; choose a file, not a folder` });
  });
  const blob = new Blob([bytes]);
  return { ...(await send(`upload?${new URLSearchParams({ role, name })}`, blob)), blob };
}

/** Give the reply: an object, or a file as a Blob. Uploads that the server lacks are sent again. */
export async function call(path, fields = {}) {
  const held = UPLOADS.filter((role) => state[role]);
  const files = Object.fromEntries(held.map((role) => [role, state[role].id]));
  const body = JSON.stringify({ files, name: state.name, skip_unknown: state.skip_unknown, ...fields });
  try {
    return await send(path, body);
  } catch (error) {
    if (error.status !== 409) throw error;
    for (const role of held) await upload(role, state[role].blob, state[role].name);
    return send(path, body);
  }
}

/** Show a failure in a place, with any buttons. A bug is thrown on. */
export function report(place, error, ...actions) {
  if (!(error instanceof Failure)) throw error;
  if (error.offline) return;
  fill(place, message("error", error, ...actions));
  place.scrollIntoView({ block: "nearest" });
}
