// Sorting a table by a column: up, then down. Numbers come before text, and empty cells stay last.

import { on } from "../common.js";

const collator = new Intl.Collator(undefined, { numeric: true });

function compare(one, other) {
  const [first, second] = [one.dataset.number, other.dataset.number];
  if (first && second) return first - second;
  return Boolean(second) - Boolean(first) || collator.compare(one.textContent, other.textContent);
}

on("click", ".ui-table [data-sort]", (button) => {
  const heading = button.closest("th");
  const direction = heading.ariaSort === "ascending" ? -1 : 1;
  for (const each of heading.parentElement.cells) each.ariaSort = null;
  heading.ariaSort = direction === 1 ? "ascending" : "descending";

  const [body] = heading.closest("table").tBodies;
  const cells = [...body.rows].map((row) => row.cells[heading.cellIndex]);
  cells.sort((one, other) => ("empty" in one.dataset) - ("empty" in other.dataset) || direction * compare(one, other));
  body.append(...cells.map((cell) => cell.parentElement));
});
