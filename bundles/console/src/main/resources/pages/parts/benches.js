import { h, list, setText, slot } from "../core/dom.js";
import { sentence } from "../core/format.js";
import { store } from "../core/store.js";
import { empty, facts, lamp, simulatedTag, toneOf } from "./labels.js";
import { screen } from "./screen.js";
import { declaredSettings, findPlugin } from "./settings.js";

const HARMLESS = ["closed", "swapping", "cancelled"];

const isFaulty = ({ state, detail }) => state === "offline" && !HARMLESS.includes(detail);

function particulars(device) {
  const limits = Object.entries(device.limits).map(
    ([name, { min, max }]) => `${name} ${min ?? "−∞"} to ${max ?? "∞"}`,
  );
  return facts([
    ["Unit", device.model && `${device.model}, serial ${device.serial}`],
    ["Bundle", device.bundle && `${device.bundle} ${device.version}`],
    ["Agent", device.agent],
    ["Deadline", `${device.deadline_seconds} s`],
    ["Limits", limits.join(", ")],
  ]);
}

function deviceCard({ bench, role }, brief) {
  const [status, driver, trouble] = [h("span"), h("p.hint"), h("div")];
  const [about, declared] = [h("div"), h("div")];
  const settings = h("details", h("summary", "Settings"), declared);
  const display = screen(role);
  const showStatus = slot(status, (detail, faulty) =>
    lamp(detail, faulty ? "bad" : toneOf(detail)),
  );
  const showTrouble = slot(trouble, (message) => message && h("p.reason.bad", sentence(message)));
  const showAbout = slot(about, particulars);
  const showSettings = slot(declared, (device, plugin) =>
    declaredSettings(plugin, device.settings),
  );
  const heading = [h("header", h("h3", role), status), driver];

  return {
    element: brief
      ? h("article.card.device.brief", heading, display.element, trouble)
      : h("article.card.device", display.element, h("div", heading, trouble, about), settings),
    update(device) {
      setText(driver, device.driver);
      showStatus(device.detail, isFaulty(device));
      showTrouble(isFaulty(device) && device.message);
      display.update(store.previews.get(`${bench}/${role}`), device.detail === "in_use");
      // The table is the simulated optics, which show nothing but through the other devices.
      display.element.hidden = role === "table";
      if (!brief) {
        showAbout(device);
        const plugin = findPlugin("driver", device.driver);
        showSettings(device, plugin);
        settings.hidden = !plugin?.settings.length && !Object.keys(device.settings).length;
      }
    },
  };
}

function benchSection(name, brief) {
  const [tag, cards] = [h("span"), h(brief ? "div.devices.brief" : "div.devices")];
  const showTag = slot(tag, (simulated) => simulated && simulatedTag());
  const showCards = list(
    cards,
    ({ role }) => role,
    (device) => deviceCard(device, brief),
  );
  return {
    element: h("section", h("div.heading", h("h2", `Bench ${name}`), tag), cards),
    update([, devices]) {
      const [table, others] = [true, false].map((wanted) =>
        devices.filter(({ role }) => (role === "table") === wanted),
      );
      showTag(table.length > 0 || devices.some((device) => device.simulated));
      showCards([...others, ...(brief ? table.filter(isFaulty) : table)]);
    },
  };
}

/** Every bench in use with its devices. `brief` cards have no settings. */
export function benches({ brief }) {
  const sections = h("div.stack");
  const show = list(
    sections,
    ([name]) => name,
    ([name]) => benchSection(name, brief),
  );
  const none = h(
    "section",
    h("div.heading", h("h2", "Benches")),
    h(
      "div.card",
      empty(
        "No bench is in use",
        "A run brings its own, and ",
        h("code", "lightloop bench apply BENCH.yaml"),
        " keeps one open.",
      ),
    ),
  );
  return {
    element: h("div", sections, none),
    update() {
      show([...Map.groupBy(store.devices ?? [], ({ bench }) => bench)]);
      none.hidden = store.devices?.length !== 0;
    },
  };
}
