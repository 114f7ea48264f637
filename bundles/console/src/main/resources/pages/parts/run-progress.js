import { h, setText, slot } from "../core/dom.js";
import { NOTHING, count, duration, number } from "../core/format.js";

const READOUTS = ["Phase", "Samples", "Loss", "Exposures", "Phase left"];

/** The readouts of a run that is under way, and a bar with a segment for each phase. */
export function runProgress() {
  const cells = READOUTS.map((label) => ({
    term: h("dt", label),
    value: h("span"),
    note: h("small"),
  }));
  const track = h("div.track", { role: "progressbar", "aria-label": "Phases done" });
  const segments = slot(track, (length) => Array.from({ length }, () => h("span")));
  const readouts = cells.map(({ term, value, note }) => h("div", term, h("dd", value, " ", note)));

  return {
    element: h("div.progress", h("dl.readouts", readouts), track),
    update({ run, progress, detail }) {
      const { phase, phase_index: index = 0, phases = 1, done, total } = progress;
      const outOf = (whole) => (whole ? `of ${count(whole)}` : "");
      [
        [phase ?? NOTHING, ""],
        [count(done), outOf(total)],
        [number(progress.loss), ""],
        [count(progress.exposures), outOf(detail?.planned_exposures)],
        [run.status === "running" ? duration(progress.seconds_left) : NOTHING, ""],
      ].forEach(([value, note], at) => {
        setText(cells[at].value, value);
        setText(cells[at].note, note);
      });
      setText(cells[0].term, phase ? `Phase ${index + 1} ${outOf(phases)}` : "Phase");
      const place = index + (done / total || 0);
      segments(phases);
      [...track.children].forEach((segment, at) => segment.style.setProperty("--done", place - at));
      track.ariaValueNow = Math.round((100 * place) / phases);
    },
  };
}
