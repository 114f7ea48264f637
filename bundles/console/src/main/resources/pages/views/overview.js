import { h, list } from "../core/dom.js";
import { allRuns, isUnderWay, runSource } from "../core/runs.js";
import { store } from "../core/store.js";
import { benches } from "../parts/benches.js";
import { eventList } from "../parts/events.js";
import { empty } from "../parts/labels.js";
import { runPanel } from "../parts/run-panel.js";
import { runTable } from "../parts/run-table.js";

const RECENT_EVENTS = 8;
const RECENT_RUNS = 5;

function livePanel({ id }) {
  const [source, panel] = [runSource(id), runPanel(id, { brief: true })];
  return {
    element: panel.element,
    update(listed) {
      const view = source();
      panel.update({ ...view, run: view.run ?? listed });
    },
  };
}

const more = (title, href, label) => h("div.heading", h("h2", title), h("a.more", { href }, label));

export function overviewPage() {
  const panels = h("div.stack");
  const showPanels = list(panels, (run) => run.id, livePanel);
  const none = h(
    "div.card",
    empty(
      "No runs yet",
      "Start one with ",
      h("code", "lightloop run EXPERIMENT.yaml"),
      ", and it appears here.",
    ),
  );
  const [devices, events, table] = [benches({ brief: true }), eventList(), runTable()];
  const others = h("section", more("Other runs", "#/runs", "All runs"), table.element);

  return {
    element: h(
      "div.stack",
      h("h1.unseen", "Overview"),
      panels,
      none,
      h(
        "div.columns",
        devices.element,
        h("section", more("Timeline", "#/timeline", "All events"), events.element),
      ),
      others,
    ),
    update() {
      const runs = allRuns();
      const working = runs.filter((run) => isUnderWay(run) && run.status !== "queued").reverse();
      const featured = working.length ? working : runs.slice(0, 1);
      const rest = runs.filter((run) => !featured.includes(run));
      showPanels(featured);
      table.update(rest.slice(0, RECENT_RUNS));
      devices.update();
      events.update(store.timeline.slice(0, RECENT_EVENTS));
      none.hidden = !store.runs || runs.length > 0;
      others.hidden = !rest.length;
    },
  };
}
