// An artifact in a conversation: it opens the panel, and an inline one is fetched when it comes into view.

import { on, parsed, request } from "../common.js";
import { close, hasRoom, isOpenAt, isShown, show } from "./panel.js";

const FRAME_HEIGHTS = { least: 64, most: 540 };
// By the server's clock. What was saved before this is history, however late it is put on the page.
const DRAWN_AT = Number(document.querySelector("meta[name=forge-drawn-at]").content);
const arrived = new Set();

const inView = new IntersectionObserver(
  (entries) => entries.filter((entry) => entry.isIntersecting).forEach((entry) => load(entry.target)),
  { rootMargin: "200px", scrollMargin: "200px" },
);

async function load(body) {
  inView.unobserve(body);
  try {
    const reply = await request(`${body.parentElement.dataset.address}/preview`);
    body.replaceChildren(parsed(await reply.text()));
  } catch (error) {
    body.replaceChildren(Object.assign(document.createElement("p"), { className: "muted", textContent: error.message }));
  }
  delete body.dataset.waiting;
}

class Artifact extends HTMLElement {
  connectedCallback() {
    const { address, at, display } = this.dataset;
    this.toggleAttribute("data-shown", isShown(this.dataset));
    this.querySelectorAll("[data-waiting]").forEach((body) => inView.observe(body));
    if (Number(at) <= DRAWN_AT || arrived.has(address)) return;
    arrived.add(address);
    if (isOpenAt(this.dataset) || (display === "panel" && hasRoom())) show(this.dataset);
  }

  disconnectedCallback() {
    this.querySelectorAll("[data-waiting]").forEach((body) => inView.unobserve(body));
  }
}
customElements.define("forge-artifact", Artifact);

on("click", "[data-open-artifact]", (button) => show(button.parentElement.dataset, { asked: true }));

// A model's script can send these too, so they do no more than size its frame or close its panel.
addEventListener("message", ({ source, data }) => {
  const frame = [...document.querySelectorAll(".artifact-frame")].find((each) => each.contentWindow === source);
  if (frame?.closest(".artifact-inline") && Number.isFinite(data?.height)) {
    frame.style.height = `${Math.min(Math.max(Math.ceil(data.height), FRAME_HEIGHTS.least), FRAME_HEIGHTS.most)}px`;
  } else if (frame?.closest(".artifact-panel") && data?.escape && frame === document.activeElement) {
    close();
  }
});
