// Tabs: one stop for the Tab key, and the arrows, Home and End within it.

import { on } from "../common.js";

const TAB = "[data-tabs] > [role=tab]";

export function select(chosen) {
  for (const tab of chosen.parentElement.children) {
    tab.ariaSelected = tab === chosen;
    tab.tabIndex = tab === chosen ? 0 : -1;
    document.getElementById(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
}

on("click", TAB, select);

on("keydown", TAB, (tab, event) => {
  const tabs = [...tab.parentElement.children];
  const at = tabs.indexOf(tab);
  const next = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
  if (next === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  select(tabs.at(next));
  tabs.at(next).focus();
});
