// Making elements like those that the server sent, while keeping focus, open folds and typed text.

import { on, parsed } from "./common.js";

// A fold that the user has toggled stays as they left it, and so do those around it.
const toggled = new WeakSet();
on("click", "summary", (summary) => {
  for (let fold = summary; (fold = fold.parentElement.closest("details")); ) toggled.add(fold);
});

/** For a view that the server draws anew from what the user entered: its fields take the server's values. */
export function redraw(element, html) {
  morphChildren(element, [...parsed(html).childNodes], element.firstChild, true);
}

export function morph(old, fresh, isRedrawn = false) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.data !== fresh.data) old.data = fresh.data;
  } else if (!("fixed" in fresh.dataset && old.dataset.fixed === fresh.dataset.fixed)) {
    const { value, checked } = fresh; // Before its children move.
    copyAttributes(old, fresh, isRedrawn || toggled.has(old));
    if ("whole" in fresh.dataset) old.replaceChildren(...fresh.childNodes); // Other scripts have worked on it.
    else if (!("kept" in fresh.dataset)) morphChildren(old, [...fresh.childNodes], old.firstChild, isRedrawn);
    if (isRedrawn && old.matches("select, textarea") && old.value !== value) old.value = value;
    if (isRedrawn && old.matches("input")) old.checked = checked;
  }
}

/** Those of `parent`, from `first` on. */
export function morphChildren(parent, freshNodes, first = parent.firstChild, isRedrawn = false) {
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
      morph(next, fresh, isRedrawn);
      next = next.nextSibling;
    } else {
      parent.insertBefore(old ?? fresh, next);
      if (old) morph(old, fresh, isRedrawn);
      else if (isRedrawn && next && !next.id) drop(); // Fields with no id are known by their place.
    }
  }
  while (next) drop();
}

function copyAttributes(old, fresh, keepsFold) {
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const value = fresh.getAttribute(name);
    if (name === "style" || (name === "open" && keepsFold)) continue;
    if (value === null) old.removeAttribute(name);
    else if (value !== old.getAttribute(name)) old.setAttribute(name, value);
  }
}
