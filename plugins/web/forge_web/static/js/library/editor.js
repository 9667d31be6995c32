// The prompt editor: its list of children, and its preview.

import { on, parsed, request, toast } from "../common.js";
import { latest } from "./latest.js";
import { redraw } from "./morph.js";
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

function changed(announcement) {
  form.dataset.unsaved = "";
  news.textContent = announcement;
  showPreview();
}

add.addEventListener("click", async () => {
  const taken = fields().getAll("children");
  if (taken.length >= MAX_CHILDREN) return toast(`A prompt can include ${MAX_CHILDREN} others. Group them under a few.`, "bad");
  const name = await pick("prompts", "Add a prompt", [...taken, fields().get("name")]);
  if (!name) return;
  try {
    children.append(parsed(await (await request(`/library/prompt-child?${new URLSearchParams({ name })}`)).text()));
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
  if (!target.matches("select")) form.dataset.unsaved = "";
  showPreview(250);
});
form.addEventListener("submit", () => delete form.dataset.unsaved);
addEventListener("beforeunload", (event) => "unsaved" in form.dataset && event.preventDefault());

showPreview();
