import { h, list, slot } from "../core/dom.js";
import { NOTHING, count, metric, moment, words } from "../core/format.js";
import { titleOf } from "../core/runs.js";
import { lamp, simulatedTag } from "./labels.js";

/** The first metric of the last variant that matters. */
function outcome({ metrics = {} }) {
  const variant = ["adapted", "direct", "ideal", "electronic"].find((name) => metrics[name]);
  const [name, value] = Object.entries(metrics[variant] ?? {})[0] ?? [];
  return name && [h("strong", metric(name, value)), h("small", ` ${variant} ${words(name)} `)];
}

function row() {
  const element = h("tr");
  const update = slot(element, (run) => [
    h(
      "th",
      { scope: "row" },
      h("a", { href: `#/runs/${run.id}` }, titleOf(run)),
      h("small.id", run.id),
    ),
    h("td", lamp(run.status)),
    h("td.optional", moment(run.created)),
    h("td.optional", run.bench || NOTHING),
    h("td.optional.figure", count(run.result?.exposures)),
    h(
      "td.outcome",
      run.result && outcome(run.result),
      (run.simulated || run.result?.simulated) && simulatedTag(),
    ),
    h(
      "td",
      run.report &&
        h("a", { href: `#/runs/${run.id}/report`, "aria-label": `Report of ${run.id}` }, "Report"),
    ),
  ]);
  return { element, update };
}

export function runTable() {
  const body = h("tbody");
  const head = h(
    "tr",
    h("th", "Run"),
    h("th", "Status"),
    h("th", "Started"),
    h("th", "Bench"),
    h("th.figure", "Exposures"),
    h("th", "Result"),
    h("td"),
  );
  const show = list(body, (run) => run.id, row);
  const element = h("div.card", h("table.rows.runs", h("thead", head), body));
  return {
    element,
    update(runs) {
      show(runs);
      element.hidden = !runs.length;
    },
  };
}
