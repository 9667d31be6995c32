// The prompt editor: its list of children, its preview, and its draft.

import { on, parsed, request, toast } from "../common.js";
import { keep, kept } from "./kept.js";
import { latest } from "./latest.js";
import { redraw } from "../morph.js";
import { pick } from "./picker.js";

const MAX_CHILDREN = 50;
const [form, children, add, news, preview] = ["prompt-editor", "children", "add-child", "children-news", "preview"].map(
  (id) => document.getElementById(id),
);
const fields = () => new URLSearchParams(new FormData(form));

const showPreview = latest(
  async (signal) => {
    const reply = await request("/library/prompt-preview", { method: "POST", body: fields(), signal });
    redraw(preview, await reply.text());
  },
  (error) => preview.replaceChildren(error.message),
);

async function childRow(name) {
  return parsed(await (await request(`/library/prompt-child?${new URLSearchParams({ name })}`)).text());
}

function keepDraft() {
  form.dataset.unsaved = "";
  keep(form.dataset.draft, String(fields()));
}

function changed(announcement) {
  keepDraft();
  news.textContent = announcement;
  showPreview();
}

/** With the version that it began from, so that saving it cannot hide a newer one. */
async function restore(draft) {
  children.replaceChildren(...(await Promise.all(draft.getAll("children").map(childRow))));
  for (const name of ["name", "version", "brief", "text", "details"]) {
    if (draft.has(name)) form.elements[name].value = draft.get(name);
  }
  changed("");
  toast("Your unsaved changes are back. Cancel discards them.");
}

add.addEventListener("click", async () => {
  const taken = fields().getAll("children");
  if (taken.length >= MAX_CHILDREN) return toast(`A prompt can include ${MAX_CHILDREN} others. Group them under a few.`, "bad");
  const name = await pick("prompts", "Add a prompt", [...taken, fields().get("name")]);
  if (!name) return;
  try {
    children.append(await childRow(name));
    changed(`Added ${name}.`);
  } catch (error) {
    toast(error.message, "bad");
  }
});

on("click", "[data-move]", (button) => {
  const row = button.closest("[data-child]");
  // Its neighbour moves, since an element that is moved loses the focus.
  if (button.dataset.move === "up") row.after(row.previousElementSibling ?? "");
  else row.before(row.nextElementSibling ?? "");
  changed(`${row.dataset.child} is number ${[...children.children].indexOf(row) + 1} of ${children.children.length}.`);
});

on("click", "[data-remove]", (button) => {
  const row = button.closest("[data-child]");
  (row.nextElementSibling?.querySelector("[data-remove]") ?? add).focus();
  row.remove();
  changed(`Removed ${row.dataset.child}.`);
});

form.addEventListener("input", ({ target }) => {
  if (!target.matches("select")) keepDraft();
  showPreview(250);
});
form.addEventListener("submit", () => {
  delete form.dataset.unsaved;
  keep(form.dataset.draft, null);
});
on("click", "#cancel", () => keep(form.dataset.draft, null));
addEventListener("beforeunload", (event) => "unsaved" in form.dataset && event.preventDefault());

showPreview();
const draft = kept(form.dataset.draft);
if ("unsaved" in form.dataset) keepDraft();
else if (draft) {
  form.inert = true;
  await restore(new URLSearchParams(draft)).catch((error) => toast(error.message, "bad"));
  form.inert = false;
}
