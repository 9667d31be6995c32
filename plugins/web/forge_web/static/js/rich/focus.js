// A frame may appear while the user writes a message, and has many ways to take the focus, and so their keys.
// Nothing tells that from a click in it, so the focus goes back only when a click is unlikely.

const FRAME = ".artifact-frame";
const TYPING_MS = 700;
const loaded = new WeakSet();
let typedAt = 0;
let left = null; // What has just lost the focus to something outside this document.

document.addEventListener("load", ({ target }) => loaded.add(target), true);
document.addEventListener("keydown", ({ key }) => (typedAt = key === "Tab" ? 0 : Date.now()), true);
document.addEventListener("pointermove", () => (typedAt = 0));
document.addEventListener("focusout", ({ target }) => (left = target));

addEventListener("blur", () => {
  const [field, typing] = [left, Date.now() - typedAt < TYPING_MS];
  const loading = [...document.querySelectorAll(FRAME)].filter((frame) => !loaded.has(frame));
  left = null;
  if (!field?.matches("input, textarea")) return;
  setTimeout(() => {
    const taker = document.activeElement;
    if (taker.matches(FRAME) && (typing || loading.includes(taker))) field.focus({ preventScroll: true });
  });
});
