// The playground: the form and the YAML, as two views of one draft.

import { confirmed, on } from "../common.js";
import { redraw } from "../morph.js";
import { pick } from "../library/picker.js";
import { select } from "../rich/tabs.js";
import { Draft } from "./draft.js";
import { explain, stopExplaining } from "./explaining.js";
import { offerSaving } from "./saving.js";
import { box, showProblems, showText } from "./yaml.js";

const TYPING_PAUSE = 300;
const [page, form, locked, unsaved] = ["playground", "agent-form", "form-locked", "unsaved"].map((id) => document.getElementById(id));
const draft = new Draft(page.dataset.draft, box.defaultValue, JSON.parse(page.dataset.base));

/** A view that is behind the other takes no input, so that neither can undo what was typed later. */
function show() {
  showText(draft.text);
  box.readOnly = draft.edits.length > 0;
  form.disabled = draft.unread || !locked.hidden;
  unsaved.hidden = !draft.unsaved;
}

draft.addEventListener("changed", () => {
  stopExplaining();
  show();
});

draft.addEventListener("read", ({ detail: reply }) => {
  locked.hidden = Boolean(reply.form);
  if (reply.form) redraw(form, reply.form);
  show();
  showProblems(reply.problems);
  explain(reply.form ? draft.text : null);
});

draft.addEventListener("failed", ({ detail: error }) => showProblems([{ text: error.message, retry: () => draft.settle() }]));

box.addEventListener("input", () => draft.type(box.value));

on("input", "[data-field]", (control) => {
  const { field, key = "" } = control.dataset;
  const isTyped = control.matches("textarea, [type=text]");
  draft.edit({ field, key, value: control.type === "checkbox" ? control.checked : control.value }, isTyped ? TYPING_PAUSE : 0);
});

on("focusout", "#spec, [data-field]", () => draft.settle());

on("click", "[data-pick]", async (button) => {
  const field = button.dataset.into;
  const taken = [...form.querySelectorAll(`[data-drop="${field}"]`)].map((chip) => chip.dataset.key);
  const key = await pick(button.dataset.pick, button.textContent, taken);
  if (key) draft.edit({ field, key, value: true });
});

on("click", "[data-drop]", ({ dataset: { drop: field, key } }) => {
  document.getElementById(`add-${field}`).focus();
  draft.edit({ field, key, value: false });
});

on("click", "#discard", async () => {
  if (!(await confirmed("Discard the changes that you have not saved?", "Discard"))) return;
  await draft.settle();
  draft.forget();
  location.reload();
});

// On a narrow screen the trial is far below the form.
on("click", "#to-trial", () => {
  const tab = document.getElementById("trial-tab");
  select(tab);
  tab.focus({ preventScroll: true });
  document.getElementById("trial-panel").scrollIntoView({ block: "end" });
});

// A trial starts from the text, so its message waits until the form's edits are in there.
document.getElementById("trial-panel").addEventListener(
  "submit",
  async (event) => {
    if (!draft.edits.length) return;
    event.preventDefault();
    event.stopPropagation();
    if (await draft.settle()) event.target.requestSubmit(event.submitter);
  },
  { capture: true },
);

addEventListener("beforeunload", (event) => draft.atRisk && event.preventDefault());
// Coming back after saving must show the new version, and not the page as it was left.
addEventListener("pageshow", (event) => event.persisted && location.reload());

offerSaving(draft, () => locked.hidden);
show();
if (draft.settled) explain(draft.text);
else draft.settle();
