import { h, setText, slot } from "../core/dom.js";
import { count, sentence } from "../core/format.js";
import { runSource } from "../core/runs.js";
import { store } from "../core/store.js";
import { eventList, kindOf } from "../parts/events.js";
import { facts } from "../parts/labels.js";
import { runPanel } from "../parts/run-panel.js";
import { experimentSettings } from "../parts/settings.js";

/** The run's own log, after what the timeline has heard of it since that was read. */
function story(id, logged = []) {
  const identity = (event) => `${kindOf(event)} ${event.message}`;
  const since = Date.parse(logged.at(-1)?.time) || 0;
  const later = store.timeline.filter(
    (event) => event.run === id && Date.parse(event.time) > since,
  );
  // The timeline hears of an event a moment after the log, so the two can overlap.
  const recent = new Set(
    logged.filter((event) => Date.parse(event.time) > since - 2000).map(identity),
  );
  const isRepeat = (event) => recent.has(identity(event)) && Date.parse(event.time) < since + 2000;
  return [...later.filter((event) => !isRepeat(event)), ...logged.toReversed()];
}

export function runPage(id) {
  const [source, panel, events] = [
    runSource(id),
    runPanel(id, { brief: false }),
    eventList({ subjects: false }),
  ];
  const [problem, about, settings] = [h("p.reason.bad"), h("div"), h("div.sections")];
  const showAbout = slot(about, (folder, result) =>
    facts([
      ["Folder", folder],
      ["Exposures", result && count(result.exposures)],
      ["Swaps", result && count(result.swaps)],
      ["Parameters", result && `SHA-256 ${result.parameters_sha256}`],
    ]),
  );
  // By their text, so that open sections stay open while nothing in them changes.
  const showSettings = slot(settings, (text) => experimentSettings(JSON.parse(text)));
  const content = h(
    "div.stack",
    panel.element,
    h(
      "div.columns",
      h("section", h("div.heading", h("h2", "Experiment")), h("div.card", about, settings)),
      h("section", h("div.heading", h("h2", "Events")), events.element),
    ),
  );

  return {
    element: h("div.stack", h("a.back", { href: "#/runs" }, "← Runs"), problem, content),
    update() {
      const view = source();
      setText(problem, sentence(view.error ?? ""));
      problem.hidden = !view.error;
      content.hidden = !view.run;
      if (!view.run) return;
      panel.update(view);
      events.update(story(id, view.detail?.events));
      showAbout(view.run.folder, view.run.result);
      settings.hidden = !view.detail;
      showSettings(JSON.stringify(view.detail?.settings ?? {}), Boolean(store.plugins));
    },
  };
}
