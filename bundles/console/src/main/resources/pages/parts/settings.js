import { h } from "../core/dom.js";
import { NOTHING } from "../core/format.js";
import { store } from "../core/store.js";

const BASE_UNITS = { length: " m", duration: " s" };

export const findPlugin = (kind, name) =>
  store.plugins?.find((plugin) => plugin.kind === kind && plugin.name === name);

function allowed({ type, list, choices, min, max }) {
  if (!type) return "";
  const unit = BASE_UNITS[type] ?? "";
  return [
    `${list ? "list: " : ""}${choices?.join(" | ") ?? type}`,
    min !== undefined && `≥ ${min}${unit}`,
    max !== undefined && `≤ ${max}${unit}`,
  ]
    .filter(Boolean)
    .join(", ");
}

function row(setting, given) {
  const isDefault = given === undefined || given === setting.default;
  return h(
    "div.setting",
    h("dt", h("code", setting.key)),
    h(
      isDefault ? "dd.value.default" : "dd.value",
      given ?? setting.default ?? (setting.required ? "required" : NOTHING),
    ),
    setting.doc && h("dd.doc", setting.doc, " ", h("small", allowed(setting))),
  );
}

/** A plug-in's settings with their docs, and any other `values`. Defaults are faint. */
export function declaredSettings(plugin, values = {}) {
  const given = new Map(Object.entries(values));
  const declared = (plugin?.settings ?? []).filter(({ type }) => type !== "section");
  const others = [...given.keys()].filter(
    (key) => !declared.some((setting) => setting.key === key),
  );
  const all = [...declared, ...others.map((key) => ({ key }))];
  return all.length
    ? h(
        "dl.settings",
        all.map((setting) => row(setting, given.get(setting.key))),
      )
    : h("p.hint", "It has no settings.");
}

/** An experiment's settings, in a section for each plug-in that it names. */
export function experimentSettings(settings) {
  const rest = new Map(Object.entries(settings));
  const section = (title, prefix, plugin) => {
    const own = [...rest].filter(([key]) => key.startsWith(prefix));
    own.forEach(([key]) => rest.delete(key));
    const values = Object.fromEntries(own.map(([key, value]) => [key.slice(prefix.length), value]));
    return h("details", h("summary", title), declaredSettings(plugin, values));
  };
  const sections = [];
  for (const [key, name] of Object.entries(settings)) {
    const [match, kind, role] =
      /^(?:(application|model|strategy)\.name|bench\.devices\.([^.]+)\.driver)$/.exec(key) ?? [];
    if (match) {
      rest.delete(key);
      sections.push(
        section(
          [kind ?? `device ${role}`, " ", h("code", name)],
          key.replace(/\w+$/, ""),
          findPlugin(kind ?? "driver", name),
        ),
      );
    }
  }
  return [sections, section("everything else", "")];
}
