import { h } from "../core/dom.js";
import { sentence } from "../core/format.js";

const NOTICE_MS = 6000;

/** A failure stays until it is dismissed. */
export function notify(text, isFailure = false) {
  const notice = h(
    isFailure ? "div.notice.bad" : "div.notice.good",
    h("p", sentence(text)),
    h(
      "button.quiet",
      { type: "button", "aria-label": "Dismiss", onclick: () => notice.remove() },
      "×",
    ),
  );
  document.getElementById("notices").replaceChildren(notice);
  if (!isFailure) setTimeout(() => notice.remove(), NOTICE_MS);
}

/** Resolves to whether the user chose `verb`. The harmless answer has the focus. */
export function confirm(question, explanation, verb) {
  const dialog = h(
    "dialog",
    { "aria-labelledby": "question" },
    h("h2", { id: "question" }, question),
    h("p", explanation),
    h(
      "div.buttons",
      h("button", { type: "button", autofocus: true, onclick: () => dialog.close() }, "Back"),
      h("button.primary", { type: "button", onclick: () => dialog.close("yes") }, verb),
    ),
  );
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}

/** Runs `work` unless `element` is still busy with the last, and tells of its failure. */
export async function attempt(element, work) {
  if (element.ariaBusy) return;
  // Not `disabled`, which would take the keyboard's focus away.
  element.ariaBusy = "true";
  try {
    await work();
  } catch (error) {
    notify(error.message, true);
  } finally {
    element.ariaBusy = null;
  }
}

export function actionButton(label, work, attributes = {}) {
  const button = h(
    "button",
    { type: "button", onclick: () => attempt(button, work) },
    attributes,
    label,
  );
  return button;
}
