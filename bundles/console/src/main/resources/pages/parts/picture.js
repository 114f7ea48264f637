import { h } from "../core/dom.js";

/** Red, green and blue for each of 256 levels, through evenly spaced colours. */
function ramp(...stops) {
  return Array.from({ length: 256 }, (_, level) => {
    const place = (level / 255) * (stops.length - 1);
    const below = Math.min(Math.floor(place), stops.length - 2);
    return stops[below].map(
      (from, channel) => from + (stops[below + 1][channel] - from) * (place - below),
    );
  });
}

// Both rise steadily in brightness, so they also read without colour.
export const LIGHT = ramp(
  [8, 10, 18],
  [72, 28, 110],
  [190, 60, 84],
  [248, 142, 44],
  [255, 232, 150],
);
export const GREY = ramp([8, 10, 18], [232, 240, 246]);

/** A canvas for the pictures of preview topics. */
export function picture(label) {
  const canvas = h("canvas.picture", { role: "img", "aria-label": label });
  let shown;
  return {
    element: canvas,
    update(next, palette = LIGHT) {
      if (next === shown) return;
      shown = next;
      const levels = atob(next.levels);
      const image = new ImageData(next.width, next.height);
      image.data.fill(255);
      for (let at = 0; at < levels.length; at++)
        image.data.set(palette[levels.charCodeAt(at)], 4 * at);
      Object.assign(canvas, { width: next.width, height: next.height });
      canvas.getContext("2d").putImageData(image, 0, 0);
    },
  };
}
