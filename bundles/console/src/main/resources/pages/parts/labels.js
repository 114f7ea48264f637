import { h } from "../core/dom.js";
import { words } from "../core/format.js";

/** How much attention a status or an event needs. Whatever is not here needs none. */
const TONES = new Map(
  Object.entries({
    good: ["running", "completed", "recovered", "agent-online", "in_use", "ACTIVE"],
    info: ["swap", "swapping", "safe"],
    warn: [
      "suspended",
      "paused",
      "discarded",
      "drift",
      "rewind",
      "identity",
      "calibration-invalid",
    ],
    bad: [
      "failed",
      "fault",
      "swap-refused",
      "agent-offline",
      "checkpoint-failed",
      "checkpoint-damaged",
    ],
  }).flatMap(([tone, names]) => names.map((name) => [name, tone])),
);

export const toneOf = (name) => TONES.get(name) ?? "idle";

export const lamp = (name, tone = toneOf(name)) =>
  h(`span.lamp.${tone}`, words(name).toLowerCase());

export const simulatedTag = () =>
  h(
    "span.simulated",
    { title: "This comes from a simulation, not from real optics." },
    "Simulated",
  );

export const pageHeading = (title, ...beside) => h("div.heading", h("h1", title), beside);

export const empty = (title, ...advice) => h("div.empty", h("strong", title), h("p", advice));

/** A list of terms and their values. Those without a value are left out. */
export const facts = (pairs) =>
  h(
    "dl.facts",
    pairs
      .filter(([, value]) => value)
      .map(([term, value]) => h("div", h("dt", term), h("dd", value))),
  );

/** A search field. Its `matches` says whether any of some texts holds what was typed. */
export function filterField(label, oninput) {
  const element = h("input", { type: "search", placeholder: label, "aria-label": label, oninput });
  const matches = (...texts) =>
    texts.join(" ").toLowerCase().includes(element.value.trim().toLowerCase());
  return { element, matches };
}
