// Keeping the conversation as the server has it. `_chat/updates.py` is the other end.
//
// A browser has only six connections to a host, so a stream is open only while a turn runs and the tab is in
// view. An idle page asks now and then, and at once when another tab has done something.

import { morph, morphChildren } from "../morph.js";
import { elements } from "./copiers.js";
import { steadily } from "./scrolling.js";

const IDLE_SECONDS = 10;
const SETTLING_SECONDS = 0.6;
const RETRY_SECONDS = [0.5, 1, 2, 4, 8];
const OFFLINE = "The server cannot be reached. This page will catch up when it is back.";
const byId = (id) => document.getElementById(id);
const otherTabs = new BroadcastChannel("forge-chat");

export const pane = byId("chat");
let state = JSON.parse(pane.dataset.state ?? "{}");
let connection = new AbortController();
let timer;
let settling;
let failures = 0;

/** After this page has changed the session. */
export function changed() {
  otherTabs.postMessage(pane.dataset.address);
  return refresh();
}

/** Twice as much as is shown, which may have grown since the server read `size` events. */
export function showEarlier(size) {
  const first = Number(byId("chat-log").firstElementChild?.dataset.seq ?? state.seen);
  return refresh({ size: 2 * Math.max(size, state.seen - first) });
}

/** Leaves the session, for an empty pane. */
export function forget() {
  delete pane.dataset.address;
  refresh();
  state = {};
  pane.toggleAttribute("data-running", false);
  for (const id of ["chat-earlier", "chat-log", "chat-now"]) byId(id).replaceChildren();
  showProblem("");
}

async function refresh(query = { seen: state.seen ?? -1, settled: state.settled ?? 0 }) {
  connection.abort();
  clearTimeout(timer);
  if (!pane.dataset.address || document.hidden) return;
  const { signal } = (connection = new AbortController());
  let seconds;
  try {
    const reply = await fetch(`${pane.dataset.address}/updates?${new URLSearchParams(query)}`, { signal });
    if ([401, 403, 404].includes(reply.status)) return showProblem(await reply.text());
    if (!reply.ok) throw new Error(await reply.text(), { cause: reply.status < 500 && "refused" });
    failures = 0;
    showProblem("");
    if (reply.status !== 204) for await (const update of messages(reply.body)) signal.aborted || apply(update);
    seconds = state.running ? 1 : IDLE_SECONDS;
  } catch (error) {
    if (signal.aborted) return;
    if (failures > 0) showProblem(error.cause === "refused" ? error.message : OFFLINE);
    seconds = RETRY_SECONDS[Math.min(failures++, RETRY_SECONDS.length - 1)];
  }
  if (!signal.aborted) timer = setTimeout(refresh, seconds * 1000);
}

async function* messages(body) {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read; !(read = await reader.read()).done; ) {
    const lines = read.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop();
    for (const line of lines) if (line.startsWith("data: ")) yield JSON.parse(line.slice(6));
  }
}

function apply(update) {
  const [focused, cards] = [document.activeElement, cardsShown()];
  steadily(() => {
    if ("log" in update) replaceSince(update.since, update.log);
    for (const id of update.removed) byId(id)?.remove();
    for (const { inside, html, text } of update.parts) html ? put(byId(inside), html) : addText(byId(inside), text);
    for (const html of update.regions) {
      const region = elements(html).firstElementChild;
      if (byId(region.id)) morph(byId(region.id), region);
    }
    pane.toggleAttribute("data-running", update.state.running);
  });
  if (cards !== cardsShown()) holdClicks();
  if (!focused.checkVisibility()) {
    const next = focused.matches("[data-earlier]") ? null : byId("composer-text");
    (next ?? byId("chat-scroll")).focus({ preventScroll: true });
  }
  const isNews = update.state.news.about !== state.news?.about;
  state = update.state;
  if (isNews) byId("chat-news").replaceChildren(state.news.text);
  if (isNews || "log" in update) pane.dispatchEvent(new Event("chat-changed", { bubbles: true }));
}

function cardsShown() {
  return [...pane.querySelectorAll(".request")].map((card) => card.id).join();
}

/** When a card comes or goes the others move, and a click on its way would allow what nobody has read. */
function holdClicks() {
  clearTimeout(settling);
  pane.classList.add("settling");
  settling = setTimeout(() => pane.classList.remove("settling"), SETTLING_SECONDS * 1000);
}

function replaceSince(seq, html) {
  const log = byId("chat-log");
  const first = [...log.children].find((part) => Number(part.dataset.seq) >= seq) ?? null;
  morphChildren(log, [...elements(html).children], first);
}

/** A part whose `seq` has changed was on its way, and now takes its place in the log. */
function put(parent, html) {
  const fresh = elements(html).firstElementChild;
  const old = byId(fresh.id);
  if (!old || (old.dataset.seq !== fresh.dataset.seq && old.nextElementSibling)) parent?.append(old ?? fresh);
  if (old) morph(old, fresh);
}

function addText(block, text) {
  const lines = block.querySelectorAll("p, li, td, pre > code");
  (lines[lines.length - 1] ?? block).append(text);
}

function showProblem(text) {
  const notice = byId("chat-offline");
  if (notice) Object.assign(notice, { textContent: text, hidden: !text });
}

otherTabs.addEventListener("message", ({ data }) => data === pane.dataset.address && refresh());
document.addEventListener("visibilitychange", () => refresh());
addEventListener("online", () => refresh());
addEventListener("pagehide", () => connection.abort());
timer = setTimeout(refresh, state.running ? 0 : IDLE_SECONDS * 1000);
