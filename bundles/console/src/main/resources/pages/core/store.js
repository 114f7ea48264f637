import { command } from "./api.js";

const TIMELINE_LENGTH = 500;
const RUNS_WITH_PICTURES = 12;
const RELOAD_DELAY_MS = 300;

/** All that the pages show. Values are replaced and never changed, so `===` tells what is new. */
export const store = {
  /** One of connecting, live, no-broker, lost and locked. */
  link: "connecting",
  linkReason: "",
  lastHeard: undefined,
  uploadMegabytes: Infinity,
  /** Counts the connections, since each may be to another controller. */
  session: 0,
  /** What the topics last said, by run id or by "bench/role". */
  runStates: new Map(),
  runViews: new Map(),
  previews: new Map(),
  timeline: [],
  /** What commands last answered; undefined until they have. */
  runs: undefined,
  devices: undefined,
  bundles: undefined,
  features: undefined,
  plugins: undefined,
};

const SOURCES = {
  runs: "run/list",
  devices: "device/list",
  bundles: "bundle/list",
  features: "feature/list",
  plugins: "plugin/list",
};

let listener;
let drawing = false;
const loading = new Set();
const stale = new Set();

export function onChange(draw) {
  listener = draw;
}

/** Draws once for each frame of the screen, however many messages have come. */
export function changed() {
  if (drawing) return;
  drawing = true;
  requestAnimationFrame(() => {
    drawing = false;
    listener();
  });
}

export function setLink(link, reason = "") {
  Object.assign(store, { link, linkReason: reason });
  changed();
}

/** A new stream begins with everything that is current. */
export function startAfresh() {
  store.runStates.clear();
  store.previews.clear();
  Object.assign(store, { timeline: [], link: "connecting" });
}

/** Asks for these parts again. Requests for one part never overlap, so no old answer wins. */
export function reload(...parts) {
  for (const part of parts) {
    stale.add(part);
    if (!loading.has(part)) load(part);
  }
}

async function load(part) {
  loading.add(part);
  while (stale.delete(part) && store.link === "live") {
    try {
      store[part] = await command(SOURCES[part]);
      changed();
    } catch {
      // The banner tells of a lost connection, and the next one loads everything.
    }
    await new Promise((resolve) => setTimeout(resolve, RELOAD_DELAY_MS));
  }
  loading.delete(part);
}

/** Takes one line of the stream. */
export function hear({ topic, data }) {
  const levels = topic.split("/");
  if (topic === "link") {
    hearLink(data);
  } else if (topic === "timeline") {
    store.timeline = [data, ...store.timeline.slice(0, TIMELINE_LENGTH - 1)];
    if (data.type === "swap") reload("bundles", "plugins", "devices");
  } else if (levels[0] === "run") {
    hearRun(levels[1], levels[2], data);
  } else if (levels[0] === "bench") {
    const device = `${levels[1]}/${levels[3]}`;
    if (levels[4] === "preview") store.previews.set(device, data);
    else reload("devices");
    if (!data) store.previews.delete(device);
  }
  changed();
}

function hearLink({ online, upload_megabytes }) {
  const isNew = online && store.link !== "live";
  Object.assign(store, { lastHeard: new Date(), uploadMegabytes: upload_megabytes });
  setLink(online ? "live" : "no-broker");
  if (isNew) {
    store.session++;
    reload(...Object.keys(SOURCES));
  }
}

function hearRun(id, leaf, data) {
  if (!data) return;
  if (leaf === "state") {
    store.runStates.set(id, data);
    return;
  }
  const view = store.runViews.get(id) ?? { twins: new Map() };
  if (leaf === "twin") view.twins.set(data.stage, data);
  else view[leaf] = data;
  store.runViews.delete(id);
  store.runViews.set(id, view);
  if (store.runViews.size > RUNS_WITH_PICTURES) {
    store.runViews.delete(store.runViews.keys().next().value);
  }
}
