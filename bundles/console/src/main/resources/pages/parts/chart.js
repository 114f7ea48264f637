import { h, setText, slot, svg } from "../core/dom.js";
import { count, number } from "../core/format.js";

const MARGIN = { left: 50, right: 22, top: 8, bottom: 22 };

/** Round values that cover the range in about `steps` steps. */
function ticks(least, greatest, steps) {
  const rough = (greatest - least || Math.abs(greatest) || 1) / steps;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((factor) => factor * power >= rough * 0.999);
  const first = Math.floor(least / step);
  const length = Math.max(2, Math.ceil(greatest / step) - first + 1);
  return Array.from({ length }, (_, at) => (first + at) * step);
}

const scale = (from, to, start, end) => (value) =>
  start + ((value - from) / (to - from)) * (end - start);

function plot({ x, y, samples }, width, height, pointed) {
  if (!y.length || !width) return [];
  const levels = ticks(Math.min(...y), Math.max(...y), Math.max(2, height / 50));
  const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
  const across = scale(0, samples, MARGIN.left, right);
  const up = scale(levels[0], levels.at(-1), bottom, MARGIN.top);
  const line = x.map((each, at) => `${across(each).toFixed(1)},${up(y[at]).toFixed(1)}`).join(" ");
  return [
    levels.map((level) => [
      svg("line.rule", { x1: MARGIN.left, x2: right, y1: up(level), y2: up(level) }),
      svg("text.level", { x: MARGIN.left - 8, y: up(level) + 4 }, number(level, 6)),
    ]),
    ticks(0, samples, Math.max(2, width / 80))
      .filter((tick) => tick <= samples && Number.isInteger(tick))
      .map((tick) => svg("text.tick", { x: across(tick), y: height - 4 }, count(tick))),
    svg("polygon.area", {
      points: `${across(x[0])},${bottom} ${line} ${across(x.at(-1))},${bottom}`,
    }),
    svg("polyline.curve", { points: line }),
    svg("circle.point", { cx: across(x[pointed]), cy: up(y[pointed]), r: 3.5 }),
  ];
}

/** One training curve over the samples of its phase. It reads out the last point, or the pointer's. */
export function chart({ phase, name }) {
  const reading = h("span.reading");
  const drawing = svg("svg", { role: "img", "aria-label": `${name} over the samples of ${phase}` });
  const area = h("div.plot", drawing);
  const redraw = slot(drawing, plot);
  let curve, pointer;
  let size = { width: 0, height: 0 };

  function draw() {
    const span = size.width - MARGIN.left - MARGIN.right;
    const pointed = curve.x.findIndex((x) => x >= ((pointer - MARGIN.left) / span) * curve.samples);
    const at = pointed < 0 ? curve.x.length - 1 : pointed;
    setText(reading, `${number(curve.y[at])} at ${count(Math.round(curve.x[at]))} samples`);
    redraw(curve, size.width, size.height, at);
  }

  function point(offset) {
    pointer = offset;
    draw();
  }

  area.addEventListener("pointermove", (event) => point(event.offsetX));
  area.addEventListener("pointerleave", () => point(undefined));
  new ResizeObserver(([entry]) => {
    size = entry.contentRect;
    draw();
  }).observe(area);

  return {
    element: h(
      "figure.chart",
      h("figcaption", h("strong", name), reading, h("span.phase", phase)),
      area,
    ),
    update(next) {
      curve = next;
      draw();
    },
  };
}
