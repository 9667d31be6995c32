// The YAML box. Behind it lies a copy of its lines, which wrap as it does, and so can carry numbers and marks.

import { on } from "../common.js";
import { select } from "../rich/tabs.js";

export const box = document.getElementById("spec");
const [lines, list] = [document.getElementById("spec-lines"), document.getElementById("problems")];
let shown = "[]";

export function showText(text) {
  if (box.value !== text) box.value = text;
  const texts = text.split("\n");
  const rows = [...lines.children];
  texts.forEach((line, at) => {
    const row = rows[at] ?? lines.appendChild(document.createElement("div"));
    if (row.textContent !== line) row.textContent = line;
  });
  rows.slice(texts.length).forEach((row) => row.remove());
}

/** Each has a `text`, and may have a `line` or something to `retry`. */
export function showProblems(problems) {
  lines.querySelectorAll(".faulty").forEach((row) => row.classList.remove("faulty"));
  for (const { line } of problems) lines.children[line - 1]?.classList.add("faulty");
  box.ariaInvalid = problems.some(({ retry }) => !retry);
  if (shown === (shown = JSON.stringify(problems))) return; // Or a screen reader would say them again.
  list.replaceChildren(...problems.map(describe));
}

export function goTo(line = 1) {
  select(document.getElementById("yaml-tab"));
  const end = box.value.split("\n").slice(0, line).join("\n").length;
  box.focus({ preventScroll: true });
  box.setSelectionRange(end, end);
  lines.children[line - 1]?.scrollIntoView({ block: "center" });
}

function describe({ text, line, retry }) {
  const row = document.createElement("p");
  if (line || retry) {
    const button = Object.assign(document.createElement("button"), { type: "button", onclick: retry ?? (() => goTo(line)) });
    button.textContent = retry ? "Try again" : `Line ${line}`;
    row.append(button);
  }
  row.append(Object.assign(document.createElement("span"), { textContent: text }));
  return row;
}

// A new line begins as far in as the one before. This way of inserting is the one that can be undone.
on("keydown", "#spec", (_, event) => {
  if (event.key !== "Enter" || event.isComposing || box.readOnly) return;
  const before = box.value.slice(0, box.selectionStart);
  const [indent] = before.slice(before.lastIndexOf("\n") + 1).match(/^ */);
  if (indent && document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
});
