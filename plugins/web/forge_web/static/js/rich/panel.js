// The artifact panel: beside the conversation where there is room, and over all of it where there is not.

import { on, parsed, request, toast } from "../common.js";
import { select } from "./tabs.js";

const ROOM_FOR_BOTH = 840;
const panel = document.getElementById("artifact-panel");
let shown = null; // The `address` and `identifier` of what it has, or waits for.
let opener = null; // The address of the card that gets the focus back.
let loading = new AbortController();

export function hasRoom() {
  return panel?.parentElement.clientWidth >= ROOM_FOR_BOTH;
}

/** Never in a tab that is not showing: it would lock the page from where nobody can see it. */
function mustCover() {
  return panel.parentElement.clientWidth > 0 && !hasRoom();
}

/** By address, since a conversation may draw a card anew. */
function cardAt(address) {
  return document.querySelector(`forge-artifact[data-address="${CSS.escape(address)}"]`);
}

export function isShown({ address }) {
  return address === shown?.address;
}

export function isOpenAt({ identifier }) {
  return identifier === shown?.identifier;
}

function remember(artifact) {
  shown = artifact;
  for (const card of document.querySelectorAll("forge-artifact")) card.toggleAttribute("data-shown", isShown(card.dataset));
}

/** Unless it was `asked` for, it leaves the focus where it is. */
export async function show({ address, identifier }, { asked = false } = {}) {
  if (!panel) return;
  const [before, card] = [shown, cardAt(address)];
  loading.abort();
  loading = new AbortController();
  remember({ address, identifier });
  if (card) card.ariaBusy = true;
  try {
    const reply = await request(`${address}/panel`, { signal: loading.signal });
    fill(await reply.text(), panel.open && before?.identifier === identifier);
    if (asked || !panel.open) opener = address;
    if (!panel.open) open();
    if (asked) panel.focus();
  } catch (error) {
    if (error.name === "AbortError") return;
    remember(panel.open ? before : null);
    toast(error.message, "bad");
  } finally {
    if (card) card.ariaBusy = null;
  }
}

/** Another version keeps the view, the place in it, and the focus. */
function fill(html, inPlace) {
  const focused = panel.contains(document.activeElement) && document.activeElement.id;
  const view = inPlace && panel.querySelector("[aria-selected=true]").id;
  const body = () => panel.querySelector(".artifact-body:not([hidden])");
  const scrolled = inPlace ? body().scrollTop : 0;
  panel.replaceChildren(parsed(html));
  select(document.getElementById(view) ?? panel.querySelector("[role=tab]"));
  body().scrollTop = scrolled;
  if (focused !== false) (document.getElementById(focused) ?? panel).focus();
}

function open() {
  if (!mustCover()) {
    panel.open = true; // `show()` would take the focus.
  } else {
    panel.showModal();
    panel.focus();
  }
}

export function close() {
  const focused = panel.contains(document.activeElement);
  loading.abort();
  panel.close();
  panel.replaceChildren(); // Or its scripts would run on.
  remember(null);
  if (focused) (cardAt(opener)?.querySelector("button") ?? document.getElementById("main")).focus();
}

on("click", "#artifact-close, [data-start-again]", () => shown && close());
on("change", "#artifact-version", (picker) => show({ ...shown, address: picker.value }));

document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || event.defaultPrevented || event.isComposing || !panel?.open) return;
  if (!panel.clientWidth || document.querySelector(":popover-open, :modal:not(#artifact-panel)")) return;
  event.preventDefault();
  close();
});

panel?.addEventListener("cancel", close); // A phone's Back button.

function refit() {
  if (!panel?.open || panel.matches(":modal") === mustCover()) return;
  panel.close();
  open();
}
if (panel) new ResizeObserver(refit).observe(panel.parentElement);
