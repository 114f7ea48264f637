import { h } from "../core/dom.js";
import { follow } from "../core/stream.js";
import { store } from "../core/store.js";
import { setToken } from "../core/token.js";

export function unlockPage() {
  const field = h("input", {
    type: "password",
    id: "token",
    autocomplete: "off",
    required: true,
    autofocus: true,
  });
  const refused = h(
    "p.reason.bad",
    { role: "alert", hidden: true },
    "That is not this controller's token.",
  );
  let tried = false;

  function unlock(event) {
    event.preventDefault();
    setToken(field.value);
    tried = true;
    follow();
  }

  return {
    element: h(
      "form.card.unlock",
      { onsubmit: unlock },
      h("h1", "This console needs its token"),
      h(
        "p",
        "Run ",
        h("code", "lightloop console"),
        " on the controller's machine, and open the address that it prints, or paste it here. The token is new each time the controller starts.",
      ),
      h("label", { for: "token" }, "Address or token"),
      h("div.buttons", field, h("button.primary", "Unlock")),
      refused,
    ),
    update() {
      refused.hidden = !(tried && store.link === "locked");
    },
  };
}
