// Making elements like those that the server sent, while keeping focus, open folds and typed text.

import { on, parsed } from "../common.js";

// A fold that the user has toggled stays as they left it, and so do those around it.
const toggled = new WeakSet();
on("click", "summary", (summary) => {
  for (let fold = summary; (fold = fold.parentElement.closest("details")); ) toggled.add(fold);
});

/** The server's HTML, with a button to copy each block of code. */
export function elements(html) {
  const fragment = parsed(html);
  addCopiers(fragment);
  return fragment;
}

export function addCopiers(root) {
  for (const code of root.querySelectorAll(".prose[id^=part-] pre")) {
    const holder = Object.assign(document.createElement("div"), { className: "code-block" });
    code.replaceWith(holder);
    holder.append(code, document.getElementById("code-copier").content.cloneNode(true));
  }
}

export function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
  } else if (!("fixed" in fresh.dataset && old.dataset.fixed === fresh.dataset.fixed)) {
    copyAttributes(old, fresh);
    if ("whole" in fresh.dataset) old.replaceChildren(...fresh.childNodes); // Other scripts have worked on it.
    else if (!("kept" in fresh.dataset)) morphChildren(old, [...fresh.childNodes]);
  }
}

/** Those of `parent`, from `first` on. */
export function morphChildren(parent, freshNodes, first = parent.firstChild) {
  const wanted = new Set(freshNodes.map((node) => node.id));
  let next = first;
  const drop = () => {
    const gone = next;
    next = next.nextSibling;
    gone.remove();
  };
  for (const fresh of freshNodes) {
    const known = fresh.id && document.getElementById(fresh.id);
    const old = known?.parentNode === parent ? known : null;
    // Moving an element would reload its frames, so what is in its way goes instead.
    while (next && next !== old && (next.id ? !wanted.has(next.id) : old)) drop();
    if (next && next.nodeName === fresh.nodeName && next.id === fresh.id) {
      morph(next, fresh);
      next = next.nextSibling;
    } else {
      parent.insertBefore(old ?? fresh, next);
      if (old) morph(old, fresh);
    }
  }
  while (next) drop();
}

function copyAttributes(old, fresh) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "style" || (name === "open" && toggled.has(old))) continue;
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
}
