// Tests of a connection in place, and forms that are sent only once.

import { on, parsed, request } from "../common.js";

// A reload then asks for the page, and does not make a second token.
if (document.querySelector(".secret")) history.replaceState(null, "", location.href);

function begins(event) {
  const button = event.submitter ?? event.target.querySelector("button");
  if (event.target.querySelector("[aria-busy]")) return false;
  button.setAttribute("aria-busy", "true"); // Disabling it would lose the focus, and its value.
  return true;
}

function ends(root) {
  for (const button of root.querySelectorAll("[aria-busy]")) button.removeAttribute("aria-busy");
}

function note(text) {
  return Object.assign(document.createElement("p"), { className: "muted small", textContent: text });
}

on("submit", "form[data-busy]", (form, event) => begins(event) || event.preventDefault());
addEventListener("pageshow", () => ends(document));

on("submit", "form[data-trial]", async (form, event) => {
  event.preventDefault();
  if (!begins(event)) return;
  const outcome = form.closest("li").querySelector(".outcome");
  outcome.replaceChildren(note("Testing…"));
  try {
    outcome.replaceChildren(parsed(await (await request(form.action, { method: "POST" })).text()));
  } catch (error) {
    outcome.replaceChildren(note(error.message));
  }
  ends(form);
});
