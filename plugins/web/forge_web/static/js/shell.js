// What every page does: the theme, notices, local times, copying, and asking before a form is sent.

import { confirmed, fadeLater, localizeTimes, on, toast } from "./common.js";

localizeTimes(document);
document.querySelectorAll(".toast").forEach(fadeLater);

on("click", "[data-switch-theme]", () => {
  const root = document.documentElement;
  const dark = root.dataset.theme ? root.dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  root.dataset.theme = dark ? "light" : "dark";
  document.cookie = `forge_theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
});

on("click", "button[data-confirm]", async (button, event) => {
  event.preventDefault();
  if (await confirmed(button.dataset.confirm, button.dataset.verb ?? button.textContent.trim())) {
    button.form.requestSubmit(button);
  }
});

on("click", "[data-copy]", async (button) => {
  try {
    await navigator.clipboard.writeText(button.dataset.copy);
    toast("Copied.");
  } catch {
    toast("This browser does not let the page copy. Select the text instead.", "bad");
  }
});
