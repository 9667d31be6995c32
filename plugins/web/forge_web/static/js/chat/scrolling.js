// The view follows the conversation's end, unless the user has scrolled away from it.

import { on } from "../common.js";

const NEAR = 48;
const scroller = document.getElementById("chat-scroll");
const button = document.getElementById("chat-to-end");
let following = true;
let lastTop = 0;

const distance = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight;

function settle() {
  if (following) scroller.scrollTop = scroller.scrollHeight;
  lastTop = scroller.scrollTop;
  if (button) button.hidden = distance() < NEAR;
}

function noticeScrolling() {
  if (scroller.scrollTop < lastTop && distance() > 1) following = false;
  else if (scroller.scrollTop > lastTop && distance() < NEAR) following = true;
  lastTop = scroller.scrollTop;
  if (button) button.hidden = following || distance() < NEAR;
}

export function toEnd() {
  following = true;
  settle();
}

/** Makes a change, after which the user sees what they saw, or the end if they were following it. */
export function steadily(change) {
  noticeScrolling();
  const top = scroller.getBoundingClientRect().top;
  const parts = following ? [] : [...document.getElementById("chat-log").children];
  const marks = parts.filter((part) => part.getBoundingClientRect().bottom > top).slice(0, 3);
  const before = marks.map((part) => part.getBoundingClientRect().bottom);
  const earliest = parts[0];
  change();
  const kept = marks.findIndex((part) => part.isConnected);
  if (kept >= 0 && earliest !== document.getElementById("chat-log").firstElementChild) {
    scroller.scrollTop += marks[kept].getBoundingClientRect().bottom - before[kept];
  }
  settle();
}

scroller.addEventListener("scroll", noticeScrolling, { passive: true });
button?.addEventListener("click", () => {
  toEnd();
  scroller.focus({ preventScroll: true });
});
// What the user unfolds must stay where it is.
on("click", "#chat-scroll :is(summary, [data-fetch], [data-earlier])", () => {
  following = false;
  setTimeout(() => (following = distance() < 2 && scroller.scrollTop > 0));
});
const resizing = new ResizeObserver(settle);
resizing.observe(scroller);
resizing.observe(scroller.firstElementChild);
toEnd();
