// Long tasks, with their progress and a button to stop. One that is under way survives a reload.

import { call, Failure } from "./api.js";
import { button, el, fill } from "./dom.js";
import { state, update } from "./state.js";

/** A place on the page where one task runs at a time. A new task ends the one before. */
export class Slot {
  #current = null;

  /** `finished(result, about)` and `failed(error)` get the outcome. */
  constructor(place, finished, failed) {
    Object.assign(this, { place, finished, failed });
    if (state.jobs[place.id]) this.#follow((this.#current = state.jobs[place.id]), true);
  }

  get running() {
    return this.#current?.about;
  }

  /** `about` has the task's `title`, and whatever `finished` needs to know. */
  start(fields, about) {
    this.cancel();
    this.#current = { about, fields };
    return this.#follow(this.#current);
  }

  cancel() {
    if (!this.#current) return;
    this.#current.cancelled = true;
    if (this.#current.job) call("cancel", { job: this.#current.job }).catch(() => {});
  }

  #remember(task) {
    update({ jobs: { ...state.jobs, [this.place.id]: task && { job: task.job, about: task.about } } });
  }

  async #follow(task, resumed = false) {
    const progress = el("span.hint", "starting");
    const stop = button("Cancel", () => {
      stop.textContent = "Stop at once";
      this.cancel();
    });
    const title = el("strong", { role: "status" }, task.about.title);
    fill(this.place, el("progress", { "aria-label": task.about.title }), el("div", title, progress), stop);
    let reply;
    try {
      if (!resumed) {
        task.job = (await call("run", task.fields)).job;
        if (task.cancelled) await call("cancel", { job: task.job });
        if (this.#current === task) this.#remember(task);
      }
      while ("progress" in (reply = await call("wait", { job: task.job }))) {
        progress.textContent = reply.progress || "working";
      }
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      reply = { failure: error };
    }
    if (this.#current !== task) return;
    this.#current = null;
    fill(this.place);
    if (reply.result) await this.finished(reply.result, task.about);
    else if (reply.failure) this.failed(reply.failure instanceof Failure ? reply.failure : new Failure(reply.failure));
    // A call that is cut off by a reload must leave the job to be found again.
    if (!this.#current && !reply.failure?.offline) this.#remember(null);
  }
}
