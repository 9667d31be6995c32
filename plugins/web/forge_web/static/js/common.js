// What every page's script may use.

const TOAST_SECONDS = 6;

/** Calls `act(element, event)` for events within whatever fits `selector`, now or later. */
export function on(type, selector, act) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) act(element, event);
  });
}

export function toast(text, tone = "") {
  const element = Object.assign(document.createElement("p"), { className: `toast ${tone}`, textContent: text });
  document.querySelector(".toasts").append(element);
  fadeLater(element);
}

export function fadeLater(element) {
  setTimeout(() => element.remove(), TOAST_SECONDS * 1000 + element.textContent.length * 30);
}

/** `fetch`, but a failure throws an error whose message is fit to show. */
export async function request(address, options = {}) {
  const reply = await fetch(address, options).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("The server cannot be reached. Try again.");
  });
  if (!reply.ok) throw new Error(await reply.text());
  return reply;
}

/** Elements from HTML that the server has made. */
export function parsed(html) {
  const template = Object.assign(document.createElement("template"), { innerHTML: html });
  localizeTimes(template.content);
  return template.content;
}

export function localizeTimes(root) {
  for (const time of root.querySelectorAll("time[datetime]")) {
    time.textContent = new Date(time.dateTime).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  }
}

/** Whether the user agrees. `verb` is the text of the button that does. */
export function confirmed(question, verb) {
  const dialog = document.getElementById("confirmation");
  dialog.querySelector("p").textContent = question;
  dialog.querySelector(".danger").textContent = verb;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
