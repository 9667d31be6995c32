// A button to copy each block of code.

import { parsed } from "../common.js";

/** The server's HTML, with those buttons. */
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
