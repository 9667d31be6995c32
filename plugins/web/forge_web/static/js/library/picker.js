// The dialog that finds one saved agent or prompt.

import { request } from "../common.js";
import { latest } from "./latest.js";
import { redraw } from "../morph.js";

const dialog = document.getElementById("picker");
const [search, choices] = [dialog.querySelector("input"), dialog.querySelector(".picker-choices")];
let wanted;

const find = latest(
  async (signal) => {
    const query = new URLSearchParams({ kind: wanted.kind, q: search.value });
    redraw(choices, await (await request(`/library/choices?${query}`, { signal })).text());
    for (const button of choices.querySelectorAll("button")) button.disabled = wanted.taken.includes(button.value);
  },
  (error) => choices.replaceChildren(error.message),
);

search.addEventListener("input", () => find(150));

dialog.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step) return;
  event.preventDefault();
  const stops = [search, ...choices.querySelectorAll("button:enabled")];
  stops[stops.indexOf(document.activeElement) + step]?.focus();
});

/** The name that the user picks among "agents" or "prompts", or "" if they pick none. */
export function pick(kind, title, taken) {
  wanted = { kind, taken };
  dialog.querySelector("h2").textContent = title;
  search.value = dialog.returnValue = "";
  choices.replaceChildren();
  find();
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue), { once: true }));
}
