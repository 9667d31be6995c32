// The sidebar's list of chats, the menus, and the page's title.

import { on, parsed, request, toast } from "../common.js";
import { morphChildren } from "../morph.js";

const TYPING_MS = 150;
const search = document.getElementById("chat-search");
const list = document.querySelector(".chat-list");
let loading = new AbortController();
let timer;

async function reload() {
  loading.abort();
  loading = new AbortController();
  const query = new URLSearchParams(new FormData(search));
  query.set("current", decodeURIComponent(location.pathname.split("/")[2] ?? ""));
  const reply = await request(`/chats?${query}`, { signal: loading.signal });
  morphChildren(list, [...parsed(await reply.text()).childNodes]);
}

search.addEventListener("submit", (event) => event.preventDefault());
search.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(() => reload().catch((error) => error.name === "AbortError" || toast(error.message, "bad")), TYPING_MS);
});

on("chat-changed", "#chat", (pane) => {
  const title = pane.querySelector("#chat-header h1").textContent;
  document.title = `${title} · Forge`;
  const first = list.querySelector("a");
  // The conversation says so if the server is away.
  if (!first?.ariaCurrent || first.textContent !== title) reload().catch(() => {});
});

// A menu opens by its button: below it, or above if there is more room there.
on("click", "[popovertarget]:has(+ .menu)", (button) => {
  const { top, bottom, right } = button.getBoundingClientRect();
  const below = bottom < innerHeight * 0.65;
  Object.assign(button.popoverTargetElement.style, {
    top: below ? `${bottom + 4}px` : "auto",
    bottom: below ? "auto" : `${innerHeight - top + 4}px`,
    left: `max(0.5rem, ${right}px - var(--menu-width))`,
  });
});
