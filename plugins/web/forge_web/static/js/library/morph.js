// Redrawing by changing only what differs, so that focus, the caret, open folds and a click in progress survive.

import { parsed } from "../common.js";

export function redraw(element, html) {
  morphChildren(element, parsed(html));
}

function morphChildren(shown, wanted) {
  const [present, coming] = [[...shown.childNodes], [...wanted.childNodes]];
  coming.forEach((node, at) => (present[at] ? morph(present[at], node) : shown.append(node)));
  present.slice(coming.length).forEach((node) => node.remove());
}

function morph(shown, wanted) {
  if (shown.nodeName !== wanted.nodeName || shown.id !== wanted.id) return shown.replaceWith(wanted);
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.nodeValue !== wanted.nodeValue) shown.nodeValue = wanted.nodeValue;
    return;
  }
  const { value, checked } = wanted;
  for (const name of new Set([...shown.getAttributeNames(), ...wanted.getAttributeNames()])) {
    const attribute = wanted.getAttribute(name);
    if (name === "open" || attribute === shown.getAttribute(name)) continue;
    if (attribute === null) shown.removeAttribute(name);
    else shown.setAttribute(name, attribute);
  }
  morphChildren(shown, wanted);
  if (shown.matches("select, textarea") && shown.value !== value) shown.value = value;
  if (shown.matches("input")) shown.checked = checked;
}
