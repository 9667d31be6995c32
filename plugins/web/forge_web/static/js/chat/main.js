// A conversation's pane.

import { on, parsed, request, toast } from "../common.js";
import { setUpComposer } from "./composer.js";
import { addCopiers } from "./copiers.js";
import { post } from "./posting.js";
import { toEnd } from "./scrolling.js";
import { changed, forget, pane, showEarlier } from "./updates.js";

addCopiers(pane);
if (document.getElementById("composer")) setUpComposer();

on("submit", "form[data-answer]", async (form, event) => {
  event.preventDefault();
  const card = form.closest(".request, .shown") ?? form;
  if (card.ariaBusy === "true") return;
  card.ariaBusy = true;
  card.querySelector(".refusal")?.remove();
  try {
    const { notice } = await post(form.getAttribute("action"), new URLSearchParams(new FormData(form, event.submitter)));
    notice ? toast(notice, "bad") : toEnd(); // Not in the card, which is about to go.
  } catch (error) {
    const look = { className: "callout bad keep-lines refusal", role: "alert", textContent: error.message };
    card.append(Object.assign(document.createElement("p"), look));
  }
  card.ariaBusy = null;
  changed();
});

// The second half of a double click could land on the next card, and allow what nobody has read.
on("click", ".request button", (_, event) => event.detail > 1 && event.preventDefault());

// A fragment, in place of its button or of what is in `data-into`.
on("click", "[data-fetch]", async (button) => {
  try {
    const fragment = parsed(await (await request(button.dataset.fetch)).text());
    const target = document.getElementById(button.dataset.into);
    const first = fragment.querySelector("a, [tabindex]");
    target ? target.replaceChildren(fragment) : button.replaceWith(fragment);
    if (!button.isConnected) first?.focus({ preventScroll: true });
  } catch (error) {
    toast(error.message, "bad");
  }
});

on("click", "[data-earlier]", (button) => showEarlier(Number(button.dataset.earlier)));

on("click", "[data-start-again]", () => {
  if ("running" in pane.dataset) post(`${pane.dataset.address}/stop`).catch((error) => toast(error.message, "bad"));
  forget();
});

// Before the shell's own handler, which copies.
pane.addEventListener("click", ({ target }) => {
  const button = target.closest(".copy-code");
  if (button) button.dataset.copy = button.parentElement.querySelector("pre").textContent.replace(/\n$/, "");
});
