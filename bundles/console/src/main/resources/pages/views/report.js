import { reportTicket } from "../core/api.js";
import { h } from "../core/dom.js";
import { sentence } from "../core/format.js";
import { store } from "../core/store.js";
import { actionButton } from "../parts/actions.js";

async function download(id) {
  const response = await fetch(await reportTicket(id));
  if (!response.ok) throw new Error((await response.json()).error);
  // Typed as plain bytes, so that the address can never be opened as a page of this origin.
  const href = URL.createObjectURL(
    new Blob([await response.arrayBuffer()], { type: "application/octet-stream" }),
  );
  h("a", { href, download: `${id}.html` }).click();
  URL.revokeObjectURL(href);
}

export function reportPage(id) {
  const holder = h("div.report");
  let asked = false;
  return {
    element: h(
      "div.stack",
      h(
        "div.heading",
        h("a.back", { href: `#/runs/${id}` }, `← Run ${id}`),
        actionButton("Download", () => download(id)),
      ),
      holder,
    ),
    update() {
      if (asked || store.link !== "live") return;
      asked = true;
      reportTicket(id).then(
        (src) => holder.append(h("iframe", { sandbox: "", title: `The report of ${id}`, src })),
        (error) => holder.append(h("p.reason.bad", sentence(error.message))),
      );
    },
  };
}
