// The dialog that names the agent and saves it.

import { parsed, toast } from "../common.js";
import { post } from "./draft.js";
import { goTo } from "./yaml.js";

const dialog = document.getElementById("save-dialog");
const [form, refusal, submit] = ["form", "#refusal", "[type=submit]"].map((selector) => dialog.querySelector(selector));
const { name, brief } = form.elements;
const UNSENT = "Your latest changes have not reached the server, so nothing was saved. Try again.";

/** `isReadable()` tells whether the form could be drawn from the draft's text. */
export function offerSaving(draft, isReadable) {
  // A conflict moves this on once it has been shown. The draft keeps its own, so a reload shows the conflict again.
  let { base } = draft;
  let saving = false;

  function label() {
    submit.textContent = !base ? "Save" : base.name === name.value.trim() ? `Save version ${base.version + 1}` : "Save a copy";
  }

  async function open() {
    if (!(await draft.settle())) return toast(UNSENT, "bad");
    if (!isReadable()) {
      toast("Fix the YAML first. Nothing is lost meanwhile.", "bad");
      return goTo();
    }
    const known = document.getElementById("basics").dataset;
    [name.value, brief.value] = [known.name, known.brief];
    refusal.hidden = base === draft.base;
    label();
    dialog.showModal();
  }

  async function save() {
    if (!(await draft.settle())) throw new Error(UNSENT);
    const reply = await post("save", { text: draft.text, base });
    if (reply.address) {
      draft.forget();
      return location.assign(reply.address);
    }
    if ("base" in reply) base = reply.base;
    refuse(parsed(reply.view));
  }

  function refuse(content) {
    refusal.replaceChildren(content);
    refusal.hidden = saving = false;
    label();
    // A second press of Enter must not save over what has only just been shown.
    refusal.focus();
  }

  document.getElementById("save").addEventListener("click", open);
  dialog.querySelector("[data-close]").addEventListener("click", () => dialog.close());
  name.addEventListener("input", label);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (saving) return;
    saving = true;
    save().catch((error) => refuse(Object.assign(document.createElement("p"), { className: "callout bad", textContent: error.message })));
  });
}
