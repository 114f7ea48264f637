import { h, list } from "../core/dom.js";
import { moment, sentence } from "../core/format.js";
import { lamp } from "./labels.js";

/** A run's log gives a change of status the type "status". */
export const kindOf = (event) => event.status ?? event.type;

function entry(event, withSubject) {
  const subject = event.run ? h("a", { href: `#/runs/${event.run}` }, event.title) : event.device;
  const element = h(
    "li",
    h("time", { datetime: event.time }, moment(event.time)),
    lamp(kindOf(event)),
    h(
      "p",
      withSubject && subject && h("span.subject", subject),
      " ",
      sentence(String(event.message ?? "")),
    ),
  );
  return { element };
}

/** Events, the newest first, with or without the run or device that each is about. */
export function eventList({ subjects = true } = {}) {
  const entries = h("ol.events");
  const none = h("p.hint", "Nothing has happened yet.");
  const show = list(
    entries,
    (event) => event,
    (event) => entry(event, subjects),
  );
  return {
    element: h("div.card", entries, none),
    update(events) {
      show(events);
      none.hidden = events.length > 0;
    },
  };
}
