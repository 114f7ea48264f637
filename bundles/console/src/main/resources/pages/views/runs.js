import { h } from "../core/dom.js";
import { allRuns } from "../core/runs.js";
import { changed, reload, store } from "../core/store.js";
import { empty, filterField, pageHeading } from "../parts/labels.js";
import { runTable } from "../parts/run-table.js";

const PAGE_LENGTH = 50;

export function runsPage() {
  let length = PAGE_LENGTH;
  const [filter, table] = [filterField("Filter by name, id, bench or status", changed), runTable()];
  const none = h(
    "div.card",
    empty("No such runs", "Every run of this controller's home is listed here."),
  );
  const showMore = () => {
    length += PAGE_LENGTH;
    changed();
  };
  const more = h("button", { type: "button", onclick: showMore }, "Show older runs");
  reload("runs");

  return {
    element: h(
      "div.stack",
      pageHeading("Runs", filter.element),
      table.element,
      none,
      h("div", more),
    ),
    update() {
      const runs = allRuns().filter((run) =>
        filter.matches(run.title, run.id, run.bench, run.status),
      );
      table.update(runs.slice(0, length));
      none.hidden = !store.runs || runs.length > 0;
      more.hidden = runs.length <= length;
    },
  };
}
