import { h, setText, slot } from "../core/dom.js";
import { count, number } from "../core/format.js";
import { GREY, LIGHT, picture } from "./picture.js";

const UNITS = { watts: "W", volts: "V", level: "", position: "" };

function caption({ kind, picture: frame, values, on, peak, full_scale }) {
  if (values) {
    const range = `${number(Math.min(...values), 3)} to ${number(Math.max(...values), 3)} ${UNITS[kind]}`;
    return values.length > 1 ? `${values.length} values · ${range}` : kind;
  }
  const reading = {
    pattern: `${count(on)} on`,
    spikes: `${count(on)} spikes`,
    counts: peak >= full_scale ? "saturated" : `peak ${count(peak)} of ${count(full_scale)}`,
    grey: "8 bits",
  };
  return `${frame.original.join(" × ")} · ${reading[kind]}`;
}

function meter({ kind, values }) {
  if (values.length === 1) return h("span.value", `${number(values[0], 3)} ${UNITS[kind]}`);
  const greatest = Math.max(...values.map(Math.abs)) || 1;
  const bars = values.map((value) => {
    const bar = h(value < 0 ? "span.negative" : "span");
    bar.style.height = `${(100 * Math.abs(value)) / greatest}%`;
    return bar;
  });
  return h("div.bars", bars);
}

/** What a device was last given or last read: a picture, bars or a number. */
export function screen(role) {
  const frame = picture(`The last frame of ${role}`);
  const [glass, note] = [h("div.glass"), h("figcaption")];
  const show = slot(glass, (hasPicture, numbers) => {
    if (hasPicture) return frame.element;
    return numbers ? meter(numbers) : h("span.blank", "no signal");
  });
  return {
    element: h("figure.screen", glass, note),
    update(preview, isInUse) {
      // A device that is safe no longer puts out what it was last given.
      glass.classList.toggle("past", Boolean(preview) && !isInUse);
      show(Boolean(preview?.picture), preview?.values && preview);
      if (preview?.picture)
        frame.update(preview.picture, ["pattern", "grey"].includes(preview.kind) ? GREY : LIGHT);
      setText(note, preview ? `${isInUse ? "" : "earlier: "}${caption(preview)}` : "");
    },
  };
}
