import { command, upload } from "../core/api.js";
import { h, list, slot } from "../core/dom.js";
import { changed, reload, store } from "../core/store.js";
import { actionButton, attempt, confirm, notify } from "../parts/actions.js";
import { filterField, lamp, pageHeading } from "../parts/labels.js";
import { declaredSettings } from "../parts/settings.js";

const GROUPS = ["Yours", "Plug-ins", "Services and libraries", "Removed", "The controller itself"];
const [YOURS, PLUGINS, SERVICES, REMOVED, CORE] = GROUPS;

function tell(change) {
  const parts = ["installed", "updated", "removed"]
    .filter((verb) => change[verb].length)
    .map((verb) => `${verb} ${change[verb].join(", ")}`);
  notify(`${parts.join("; ")}. Work was held for ${Math.round(change.pause_ms)} ms.`);
}

async function install(file) {
  if (file.size > store.uploadMegabytes * 2 ** 20) {
    throw new Error(`${file.name} is larger than the limit of ${store.uploadMegabytes} MB.`);
  }
  tell(await upload(file));
}

function dropZone() {
  const take = (file) => file && attempt(zone, () => install(file));
  const input = h("input.unseen", { type: "file", accept: ".jar" });
  const zone = h(
    "label.card.drop",
    input,
    h("span.button.primary", "Upload a bundle"),
    h(
      "span.hint",
      "or drop its jar here. It replaces any bundle of its name, also in mid-run, and is rolled back if it does not work.",
    ),
  );
  input.addEventListener("change", () => {
    take(input.files[0]);
    input.value = "";
  });
  zone.addEventListener("dragover", (event) => event.preventDefault());
  zone.addEventListener("drop", (event) => {
    event.preventDefault();
    take(event.dataTransfer.files[0]);
  });
  return zone;
}

function buttons({ name, group }) {
  const change = async (verb) => tell(await command(`bundle/${verb}`, { name }));
  const button = (label, work, kind) =>
    actionButton(label, work, { "aria-label": `${label} ${name}`, class: kind });
  const remove = async () => {
    if (await confirm(`Remove ${name}?`, "A run that needs it waits until it is back.", "Remove"))
      await change("remove");
  };
  if (group === CORE) return [];
  return group === REMOVED
    ? button("Install", () => change("install"))
    : [button("Update", () => change("update")), button("Remove", remove, "danger")];
}

function row(bundle) {
  const [state, offers] = [h("div.state"), h("div.sections")];
  const showState = slot(state, (version, now) => version && [h("span.hint", version), lamp(now)]);
  const showOffers = slot(offers, (text) =>
    JSON.parse(text).map((plugin) =>
      h(
        "details",
        h("summary", plugin.kind, " ", h("code", plugin.name)),
        declaredSettings(plugin),
      ),
    ),
  );
  return {
    element: h("li", h("strong", bundle.name), state, h("div.buttons", buttons(bundle)), offers),
    update({ version, state: now, plugins }) {
      showState(version, now);
      showOffers(JSON.stringify(plugins));
    },
  };
}

function section([title]) {
  const rows = h("ul.card.bundles");
  const show = list(rows, ({ name }) => name, row);
  return {
    element: h("section", h("div.heading", h("h2", title)), rows),
    update: ([, bundles]) => show(bundles),
  };
}

/** The installed bundles and the shipped ones that were removed, each with its group. */
function catalogue({ bundles, features, plugins }) {
  const shipped = new Set(features.flatMap((feature) => feature.bundles));
  const core = features.find(({ name }) => name === "core").bundles;
  const removed = [...shipped].filter((name) => !bundles.some((bundle) => bundle.name === name));
  return [...bundles, ...removed.map((name) => ({ name }))].map((bundle) => {
    const own = plugins.filter((plugin) => plugin.bundle === bundle.name);
    let group = own.length ? PLUGINS : SERVICES;
    if (!bundle.state) group = REMOVED;
    else if (core.includes(bundle.name)) group = CORE;
    else if (!shipped.has(bundle.name)) group = YOURS;
    return { ...bundle, group, plugins: own };
  });
}

export function bundlesPage() {
  const [filter, sections] = [filterField("Filter by bundle or plug-in", changed), h("div.stack")];
  const show = list(sections, ([title]) => title, section);
  reload("bundles", "plugins");
  return {
    element: h("div.stack", pageHeading("Bundles", filter.element), dropZone(), sections),
    update() {
      if (!store.bundles || !store.features || !store.plugins) return;
      const wanted = catalogue(store).filter(({ name, plugins }) =>
        filter.matches(name, ...plugins.map((plugin) => plugin.name)),
      );
      const groups = Map.groupBy(wanted, ({ group }) => group);
      show(GROUPS.filter((title) => groups.has(title)).map((title) => [title, groups.get(title)]));
    },
  };
}
