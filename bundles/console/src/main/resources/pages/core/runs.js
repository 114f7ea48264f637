import { command } from "./api.js";
import { changed, store } from "./store.js";

const ENDS = ["completed", "failed", "cancelled"];

export const hasEnded = (run) => ENDS.includes(run.status);

/** Whether this controller has the run in its queue. */
export const isUnderWay = (run) => store.runStates.has(run.id) && !hasEnded(run);

export const titleOf = (run) => run.title ?? run.id;

/** Every run of the home, the newest first. */
export function allRuns() {
  const byId = new Map([...(store.runs ?? []).map((run) => [run.id, run]), ...store.runStates]);
  const age = (run) => Date.parse(run.created) || 0;
  return [...byId.values()].sort((one, other) => age(other) - age(one));
}

/**
 * Joins a run's topics to what happened before this page was opened. The result is a function that
 * gives `{run, detail, error, progress, curves, twins, simulated}`; `run` is undefined at first.
 */
export function runSource(id) {
  let asked, detail, error, curvesBefore;
  let requests = 0;

  async function ask() {
    const request = ++requests;
    const curves = store.runViews.get(id)?.curves;
    const answer = await command("run/detail", { id }).then(
      (found) => ({ found }),
      (failure) => ({ failure }),
    );
    if (request !== requests) return;
    if (answer.found) [detail, curvesBefore] = [answer.found, curves];
    error = answer.failure?.message;
    changed();
  }

  return () => {
    const state = store.runStates.get(id);
    const occasion = `${store.session} ${state?.status}`;
    if (store.link === "live" && asked !== occasion) {
      asked = occasion;
      ask();
    }
    const view = store.runViews.get(id);
    const run = state ?? detail;
    return {
      run,
      detail,
      error,
      progress: view?.progress ?? detail?.progress ?? {},
      curves: view?.curves !== curvesBefore && view?.curves ? view.curves.curves : detail?.curves,
      twins: [...(view?.twins.values() ?? [])],
      simulated: Boolean(run?.simulated || detail?.simulated || view?.curves?.simulated),
    };
  };
}
