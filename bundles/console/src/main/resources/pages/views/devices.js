import { h } from "../core/dom.js";
import { reload } from "../core/store.js";
import { benches } from "../parts/benches.js";
import { pageHeading } from "../parts/labels.js";

export function devicesPage() {
  const devices = benches({ brief: false });
  const note = h(
    "p.hint",
    "Frames are the latest that a run measured. Watching takes no exposure.",
  );
  reload("devices");
  return {
    element: h("div.stack", pageHeading("Devices", note), devices.element),
    update: devices.update,
  };
}
