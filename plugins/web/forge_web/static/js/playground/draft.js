// The spec being worked on: its text, the form's edits that are not yet in the text, and the saved version it began from.
// The server writes edits into the text. One exchange runs at a time, and a reply counts only for the text that was sent.

import { request } from "../common.js";
import { keep, kept } from "../library/kept.js";

export async function post(action, body, signal) {
  const options = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal };
  return (await request(`/playground/${action}`, options)).json();
}

/** It sends `changed`; `read`, with the server's reply, once nothing newer waits; and `failed`, with the error. */
export class Draft extends EventTarget {
  edits = [];
  /** Whether the text has changed since the form was drawn from it. */
  unread = false;
  #key;
  #original;
  #timer;
  #exchange;

  constructor(key, text, base) {
    super();
    this.#key = `forge-playground ${key}`;
    this.#original = text;
    Object.assign(this, { text, base }, kept(this.#key));
    this.unread = this.unsaved;
  }

  get unsaved() {
    return this.text !== this.#original || this.edits.length > 0;
  }

  get settled() {
    return !this.unread && !this.edits.length;
  }

  type(text) {
    Object.assign(this, { text, unread: true });
    this.#changed(300);
  }

  edit(edit, delay = 0) {
    this.edits = [...this.edits.filter(({ field, key }) => field !== edit.field || key !== edit.key), edit];
    this.#changed(delay);
  }

  /** Whether the text now has every edit, and has been read. */
  async settle() {
    clearTimeout(this.#timer);
    await (this.#exchange ??= this.#exchangeAll().finally(() => (this.#exchange = null)));
    return this.settled;
  }

  forget() {
    this.#original = this.text;
    this.edits = [];
    this.#keep();
  }

  async #exchangeAll() {
    while (!this.settled) {
      const { text, edits } = this;
      let reply;
      try {
        reply = await post("edit", { text, edits });
      } catch (error) {
        if (text === this.text && edits === this.edits) return this.#tell("failed", error);
        continue;
      }
      if (text !== this.text) continue;
      Object.assign(this, { text: reply.text, unread: false, edits: this.edits.filter((edit) => !edits.includes(edit)) });
      this.#keep();
      if (this.settled) this.#tell("read", reply);
    }
  }

  #changed(delay) {
    this.#keep();
    this.#tell("changed");
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.settle(), delay);
  }

  #tell(type, detail) {
    this.dispatchEvent(new CustomEvent(type, { detail }));
  }

  #keep() {
    const { text, edits, base, unsaved } = this;
    this.atRisk = !keep(this.#key, unsaved ? { text, edits, base } : null) && unsaved;
  }
}
