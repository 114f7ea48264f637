import { h, list } from "../core/dom.js";
import { picture } from "./picture.js";

function pair({ stage }) {
  const twin = picture(`The ideal twin's output of ${stage}`);
  const bench = picture(`The bench's output of ${stage}`);
  return {
    element: h(
      "figure.pair",
      twin.element,
      bench.element,
      h("figcaption", h("span", h("strong", stage), " twin"), h("span", "bench")),
    ),
    update(view) {
      twin.update(view.twin);
      bench.update(view.bench);
    },
  };
}

/** Each stage's output for one case: computed by the ideal twin, and measured on the bench. */
export function twins() {
  const pairs = h("div.pairs");
  const hint = h("p.hint", "Shown while the run measures on its bench.");
  const show = list(pairs, (view) => view.stage, pair);
  return {
    element: h("section.twins", h("h3", "Ideal twin beside bench"), pairs, hint),
    update(views) {
      show(
        views.toSorted((one, other) =>
          one.stage.localeCompare(other.stage, "en", { numeric: true }),
        ),
      );
      hint.hidden = views.length > 0;
    },
  };
}
