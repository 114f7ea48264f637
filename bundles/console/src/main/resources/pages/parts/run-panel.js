import { h, list, slot } from "../core/dom.js";
import { metric, moment, sentence, words } from "../core/format.js";
import { isUnderWay, titleOf } from "../core/runs.js";
import { chart } from "./chart.js";
import { lamp, simulatedTag, toneOf } from "./labels.js";
import { runControls } from "./run-controls.js";
import { runProgress } from "./run-progress.js";
import { twins } from "./twins.js";

const BRIEF_STAGES = 4;

function scores(result) {
  return Object.entries(result?.metrics ?? {}).map(([variant, metrics]) =>
    h(
      "div.score",
      h("h3", variant, result.simulated && h("small", " simulated")),
      h(
        "dl",
        Object.entries(metrics).map(([name, value]) =>
          h("div", h("dt", words(name)), h("dd", metric(name, value))),
        ),
      ),
    ),
  );
}

/** The loss of the latest phase that has one, or else the latest curve. */
const headline = (curves) =>
  [curves.findLast(({ name }) => name === "loss") ?? curves.at(-1)].filter(Boolean);

/** A run's status, controls, results, curves and twins. A `brief` one has a single curve. */
export function runPanel(id, { brief }) {
  const [identity, reason, results, charts] = [
    h("div.identity"),
    h("div"),
    h("div.scores"),
    h("div.charts"),
  ];
  const [controls, progress, stages] = [runControls(id), runProgress(), twins()];
  const noCurves = h("p.hint", "Curves appear with the first training steps.");
  const training = h("section.training", h("h3", "Training"), charts, noCurves);

  const showIdentity = slot(identity, (title, status, simulated, bench, created) => [
    brief ? h("h2", h("a", { href: `#/runs/${id}` }, title)) : h("h1", title),
    lamp(status),
    simulated && simulatedTag(),
    h("p.hint", [id, bench, `started ${moment(created)}`].filter(Boolean).join(" · ")),
  ]);
  const showReason = slot(
    reason,
    (status, text) => text && h(`p.reason.${toneOf(status)}`, sentence(text)),
  );
  const showResults = slot(results, scores);
  const showCharts = list(charts, ({ phase, name }) => `${phase}\n${name}`, chart);

  return {
    element: h(
      brief ? "article.card.run.brief" : "article.card.run",
      h("header", identity, controls.element),
      reason,
      progress.element,
      results,
      h("div.views", training, stages.element),
    ),
    update(view) {
      const { run, curves = [] } = view;
      const isLive = isUnderWay(run) && run.status !== "queued";
      showIdentity(titleOf(run), run.status, view.simulated, run.bench, run.created);
      showReason(run.status, run.reason);
      showResults(run.result);
      showCharts(brief ? headline(curves) : curves);
      controls.update(run);
      progress.update(view);
      stages.update(brief ? view.twins.slice(0, BRIEF_STAGES) : view.twins);
      progress.element.hidden = !isLive;
      noCurves.hidden = curves.length > 0;
      training.hidden = !curves.length && !isLive;
      stages.element.hidden = !view.twins.length && !(isLive && run.bench);
    },
  };
}
