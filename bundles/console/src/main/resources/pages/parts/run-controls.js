import { command } from "../core/api.js";
import { h, setText } from "../core/dom.js";
import { sentence } from "../core/format.js";
import { isUnderWay, titleOf } from "../core/runs.js";
import { actionButton, confirm } from "./actions.js";

const OTHER_UNIT =
  "If a device has been exchanged, the run recalibrates and goes on with the new unit.";

/** Pause, resume, cancel and the report, each while it applies. */
export function runControls(id) {
  let run;
  const send = (verb) => command(`run/${verb}`, { id });

  async function sendIfConfirmed(verb, label, explanation) {
    if (await confirm(`${label} ${titleOf(run)}?`, explanation, `${label} run`)) await send(verb);
  }

  // One button does both, so that the keyboard's focus stays on it.
  const hold = actionButton("Pause", () => send(run.status === "paused" ? "resume" : "pause"));
  const resume = actionButton("Resume", () =>
    sendIfConfirmed(
      "resume",
      "Resume",
      isUnderWay(run)
        ? `${sentence(run.reason ?? "")}. ${OTHER_UNIT}`
        : "It continues from its last checkpoint, and takes its bench again.",
    ),
  );
  const cancel = actionButton(
    "Cancel",
    () =>
      sendIfConfirmed(
        "cancel",
        "Cancel",
        "The run is saved and its bench made safe. It can be resumed later.",
      ),
    { class: "danger" },
  );
  const report = h("a.button.primary", { href: `#/runs/${id}/report` }, "Open report");

  return {
    element: h("div.buttons", hold, resume, cancel, report),
    update(next) {
      run = next;
      setText(hold, run.status === "paused" ? "Resume" : "Pause");
      hold.hidden = cancel.hidden = !isUnderWay(run);
      resume.hidden = isUnderWay(run) ? run.status !== "suspended" : run.status === "completed";
      report.hidden = run.status !== "completed";
    },
  };
}
