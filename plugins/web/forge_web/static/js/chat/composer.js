// The message box. A draft keeps its key until it changes, so sending it twice starts one turn.

import { on } from "../common.js";
import { Attachments, encoded } from "./attachments.js";
import { post, randomKey } from "./posting.js";
import { toEnd } from "./scrolling.js";
import { changed, pane } from "./updates.js";

// A tab outlasts a sign-out, so what it keeps is by user.
const { visitor } = document.body.dataset;
const FORKED = `forge-forked-draft ${visitor}`;
const form = document.getElementById("composer");
const box = document.getElementById("composer-text");
const problem = document.getElementById("composer-problem");
const isTrial = "specField" in pane.dataset;
let key = randomKey();
let sending = false;
let attachments;

const shelf = () => `forge-draft ${visitor} ${location.pathname}`;

function complain(text) {
  Object.assign(problem, { textContent: text, hidden: !text });
}

function edited() {
  key = randomKey();
  keepDraft();
}

function keepDraft() {
  box.style.height = "auto";
  box.style.height = box.value ? `${box.scrollHeight}px` : "";
  form.classList.toggle("filled", Boolean(box.value.trim() || attachments.files.length));
  // Files do not outlast the page, and without them it is another message.
  const draft = { text: box.value, key: attachments.files.length ? undefined : key };
  try {
    box.value ? sessionStorage.setItem(shelf(), JSON.stringify(draft)) : sessionStorage.removeItem(shelf());
  } catch {
    // The draft is larger than the browser keeps. It is still in the box.
  }
}

function restoreDraft() {
  const draft = JSON.parse(sessionStorage.getItem(shelf()) ?? "{}");
  box.value ||= sessionStorage.getItem(FORKED) ?? draft.text ?? "";
  key = (box.value === draft.text && draft.key) || key;
  sessionStorage.removeItem(FORKED);
  keepDraft();
}

async function send() {
  const [text, files, once] = [box.value, attachments.files, key];
  const isFirst = !pane.dataset.address;
  const address = pane.dataset.address ?? (await startSession(once));
  const content = [{ type: "text", text: text.trimEnd() }, ...(await Promise.all(files.map(encoded)))];
  const body = JSON.stringify({ stream: false, input: [{ type: "user.message", content }] });
  await post(`${address}/messages`, body, { "Idempotency-Key": once });
  if (box.value.startsWith(text)) box.value = box.value.slice(text.length); // They may have typed on.
  attachments.remove(files);
  if (isFirst) enter(address);
  edited();
  toEnd();
  changed();
}

async function startSession(key) {
  const field = document.getElementById(pane.dataset.specField);
  const chosen = new FormData(form);
  const wanted = field
    ? { spec: field.value ?? field.textContent }
    : { ...Object.fromEntries(chosen), connectors: chosen.getAll("connectors") };
  return (await post("/chats", JSON.stringify({ ...wanted, key }), { "Content-Type": "application/json" })).address;
}

function enter(address) {
  pane.dataset.address = address;
  if (isTrial) return;
  sessionStorage.removeItem(shelf());
  history.replaceState(null, "", address);
  document.querySelector(".places [aria-current]")?.removeAttribute("aria-current");
  post(`${address}/title`).then(({ title }) => title && changed(), () => {}); // It has a title already.
}

function showHints() {
  for (const hint of document.querySelectorAll("[data-about]")) {
    hint.hidden = hint.dataset.about !== form.elements.choice.value;
  }
}

export function setUpComposer() {
  attachments = new Attachments(pane, (refusal) => {
    complain(refusal);
    edited();
    box.focus();
  });
  restoreDraft();
  showHints();
  form.addEventListener("change", showHints);
  box.addEventListener("input", edited);
  box.addEventListener("keydown", (event) => {
    // Safari ends a composition before its Enter arrives, and only the key code tells.
    if (event.key !== "Enter" || event.shiftKey || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    // Focus comes here from an answered card. An Enter that is still held must not send a draft.
    if (!event.repeat) form.requestSubmit();
  });
  // Enter on a connector's switch would otherwise send the message.
  on("keydown", "#composer [role=switch]", (toggle, event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    toggle.click();
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (sending || !(box.value.trim() || attachments.files.length)) return;
    form.ariaBusy = sending = true;
    complain("");
    box.focus();
    await send().catch((error) => complain(error.message));
    form.ariaBusy = sending = false;
  });
  on("click", "#composer-stop", () => post(`${pane.dataset.address}/stop`).then(changed, (error) => complain(error.message)));
  on("click", "[data-start-again]", () => {
    complain("");
    edited();
    box.focus();
  });
  on("submit", "form[data-draft]", (fork) => sessionStorage.setItem(FORKED, fork.dataset.draft));
}
