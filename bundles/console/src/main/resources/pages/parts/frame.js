import { h, setText, slot, svg } from "../core/dom.js";
import { moment, sentence } from "../core/format.js";
import { store } from "../core/store.js";

const TABS = [
  ["overview", "Overview", "M4 4h7v9H4zM15 4h5v5h-5zM15 13h5v7h-5zM4 17h7v3H4z"],
  ["runs", "Runs", "M4 4v16h16M7 7c2 7 5 9 13 9"],
  ["devices", "Devices", "M3 7h12v10H3zM15 11l6-3v8l-6-3"],
  ["bundles", "Bundles", "M12 3l8 4.5v9L12 21l-8-4.5v-9zM4 7.5l8 4.5 8-4.5M12 12v9"],
  ["timeline", "Timeline", "M3 12h4l3-7 4 14 3-7h4"],
];
const LINKS = {
  connecting: ["Connecting", "idle"],
  live: ["Live", "good"],
  "no-broker": ["No broker", "bad"],
  lost: ["Disconnected", "bad"],
  locked: ["Locked", "idle"],
};
const THEMES = ["auto", "light", "dark"];

const icon = (path) =>
  svg("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: path }));

function themeSwitch(button) {
  const show = (theme) => {
    document.documentElement.dataset.theme = theme;
    button.setAttribute("aria-label", `Theme: ${theme}`);
    button.replaceChildren(
      icon("M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16v16M12 8h6M12 12h8M12 16h6"),
      theme,
    );
  };
  button.addEventListener("click", () => {
    const next =
      THEMES[(THEMES.indexOf(document.documentElement.dataset.theme) + 1) % THEMES.length];
    localStorage.setItem("theme", next);
    show(next);
  });
  show(localStorage.getItem("theme") ?? "auto");
}

function warning() {
  const since = store.lastHeard ? ` What you see is from ${moment(store.lastHeard)}.` : "";
  if (store.link === "lost") {
    return `${sentence(store.linkReason || "the connection to the controller is lost")}.${since} Trying again…`;
  }
  return store.link === "no-broker"
    ? "The controller cannot be reached through its MQTT broker, so nothing here is live."
    : "";
}

/** Builds what stands around every page, and returns the function that updates it. */
export function frame() {
  const tabs = TABS.map(([name, label, path]) =>
    h("a", { href: `#/${name}`, "data-tab": name }, icon(path), label),
  );
  document.getElementById("pages").append(...tabs);
  themeSwitch(document.getElementById("theme"));
  const showLink = slot(document.getElementById("link"), (link) =>
    h(`span.lamp.${LINKS[link][1]}`, LINKS[link][0]),
  );

  return (current) => {
    for (const tab of tabs) tab.ariaCurrent = tab.dataset.tab === current ? "page" : null;
    document.body.dataset.link = store.link;
    showLink(store.link);
    setText(document.getElementById("banner"), warning());
    const page = TABS.find(([name]) => name === current)[1];
    setText(
      document.querySelector("title"),
      `${warning() ? LINKS[store.link][0] : page} · Lightloop`,
    );
  };
}
