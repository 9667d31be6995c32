// The files that go with the next message: picked, pasted or dropped.

import { on } from "../common.js";

const MAX_COUNT = 20;
const MAX_BYTES = 20 * 2 ** 20;

export class Attachments {
  files = [];
  #list = document.getElementById("composer-files");

  /** `changed(problem)` is called whenever the user adds or removes some. */
  constructor(pane, changed) {
    const picker = document.getElementById("composer-picker");
    const add = (files) => changed(this.#add([...files]));
    on("click", "#composer-attach", () => picker.click());
    picker.addEventListener("change", () => {
      add(picker.files);
      picker.value = "";
    });
    on("paste", "#composer-text", (_, event) => {
      // A word processor offers a picture of the text beside the text.
      if (!event.clipboardData.files.length || event.clipboardData.types.includes("text/rtf")) return;
      event.preventDefault();
      add(event.clipboardData.files);
    });
    for (const type of ["dragover", "dragleave", "drop"]) {
      pane.addEventListener(type, (event) => {
        if (!event.dataTransfer.types.includes("Files")) return;
        event.preventDefault();
        pane.classList.toggle("dropping", type === "dragover");
        if (type === "drop") add(event.dataTransfer.files);
      });
    }
    on("click", "[data-remove-file]", (button) => {
      this.remove([this.files[[...this.#list.children].indexOf(button.parentElement)]]);
      changed("");
    });
  }

  remove(gone) {
    this.#show(this.files.filter((file) => !gone.includes(file)));
  }

  #add(added) {
    const files = [...this.files, ...added];
    if (files.length > MAX_COUNT || files.reduce((sum, file) => sum + file.size, 0) > MAX_BYTES) {
      return `That was not attached. You can send ${MAX_COUNT} files at a time, of 20 MB in all.`;
    }
    this.#show(files);
    return "";
  }

  #show(files) {
    this.files = files;
    this.#list.hidden = !files.length;
    this.#list.replaceChildren(
      ...files.map((file) => {
        const chip = document.getElementById("composer-file").content.cloneNode(true);
        chip.querySelector("span").textContent = file.name;
        return chip;
      }),
    );
  }
}

/** As the API takes it. */
export function encoded(file) {
  const name = file.name.replace(/[\p{C}\p{Z}]/gu, " ").slice(-255); // A Mac's screenshots have a narrow space.
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ type: "file", name, data: reader.result });
    reader.onerror = () => reject(new Error(`${name} cannot be read. If it is a folder, attach its files.`));
    reader.readAsDataURL(file);
  });
}
