import { follow } from "./core/stream.js";
import { onChange, store } from "./core/store.js";
import { takeTokenFromAddress } from "./core/token.js";
import { frame } from "./parts/frame.js";
import { bundlesPage } from "./views/bundles.js";
import { devicesPage } from "./views/devices.js";
import { overviewPage } from "./views/overview.js";
import { reportPage } from "./views/report.js";
import { runPage } from "./views/run.js";
import { runsPage } from "./views/runs.js";
import { timelinePage } from "./views/timeline.js";
import { unlockPage } from "./views/unlock.js";

// A page, like every part, is {element, update}. It is built once and updated in place, so that
// focus, selections and open sections survive the stream.
const ROUTES = [
  [/^#\/runs\/([\w-]+)\/report$/, "runs", reportPage],
  [/^#\/runs\/([\w-]+)$/, "runs", runPage],
  [/^#\/runs$/, "runs", runsPage],
  [/^#\/devices$/, "devices", devicesPage],
  [/^#\/bundles$/, "bundles", bundlesPage],
  [/^#\/timeline$/, "timeline", timelinePage],
  [/^/, "overview", overviewPage],
];

const main = document.getElementById("page");
const updateFrame = frame();
let shown;

function draw() {
  const locked = store.link === "locked";
  const place = locked ? "locked" : location.hash;
  if (shown?.place !== place) {
    const [pattern, tab, build] = ROUTES.find(([each]) => each.test(place));
    const isFirst = !shown;
    shown = { place, tab, page: locked ? unlockPage() : build(pattern.exec(place)[1]) };
    main.replaceChildren(shown.page.element);
    if (!isFirst) {
      scrollTo(0, 0);
      (main.querySelector("[autofocus]") ?? main).focus({ preventScroll: true });
    }
  }
  updateFrame(shown.tab);
  shown.page.update();
}

addEventListener("hashchange", () => {
  if (takeTokenFromAddress()) follow();
  draw();
});
// Another tab has been given a new token.
addEventListener("storage", ({ key }) => key === "token" && follow());
document.addEventListener("visibilitychange", follow);
onChange(draw);
takeTokenFromAddress();
follow();
draw();
