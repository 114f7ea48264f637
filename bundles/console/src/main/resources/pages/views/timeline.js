import { h } from "../core/dom.js";
import { changed, store } from "../core/store.js";
import { eventList } from "../parts/events.js";
import { pageHeading, toneOf } from "../parts/labels.js";

const FILTERS = {
  All: () => true,
  Swaps: ({ type }) => type.startsWith("swap"),
  Faults: ({ type }) =>
    type === "recovered" || (type !== "paused" && ["warn", "bad"].includes(toneOf(type))),
};

export function timelinePage() {
  const events = eventList();
  const choice = (name) =>
    h(
      "label",
      h("input", { type: "radio", name: "filter", value: name, checked: name === "All" }),
      name,
    );
  const choices = h(
    "div.choices",
    { role: "radiogroup", "aria-label": "Show", onchange: changed },
    Object.keys(FILTERS).map(choice),
  );
  const note = h(
    "p.hint",
    "The last 500 events since the controller started. A run's page has those of its whole life.",
  );
  return {
    element: h("div.stack", pageHeading("Timeline", choices), events.element, note),
    update: () =>
      events.update(store.timeline.filter(FILTERS[choices.querySelector(":checked").value])),
  };
}
