// A chart's values under the pointer or the finger. They are read from its table and its legend.

const GAP = 12;
const tip = made("div", { className: "chart-tip", hidden: true, ariaHidden: "true" });
document.body.append(tip);

function made(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function line(entry, name, value) {
  return made("li", { className: entry.className }, made("span", {}, name), made("b", {}, value));
}

function described(mark) {
  const chart = mark.closest(".chart");
  const legend = chart.querySelector(".chart-legend").children;
  const texts = (parent) => [...parent.children].map((child) => child.textContent);
  if (mark.dataset.slice) {
    const [label, value, share] = texts(legend[mark.dataset.slice]);
    return [label, [line(legend[mark.dataset.slice], value, share)]];
  }
  const [label, ...values] = texts(chart.querySelector("tbody").rows[mark.dataset.point]);
  return [label, values.map((value, at) => line(legend[at], legend[at].textContent, value))];
}

function follow({ target, clientX, clientY }) {
  const mark = target.closest?.(".chart :is([data-point], [data-slice])");
  tip.hidden = !mark;
  if (!mark) return;
  const [label, lines] = described(mark);
  tip.replaceChildren(made("strong", {}, label), made("ul", {}, ...lines));
  const left = Math.min(clientX + GAP, innerWidth - tip.offsetWidth - GAP / 2);
  const above = clientY - tip.offsetHeight - GAP;
  tip.style.translate = `${Math.max(left, 0)}px ${above > 0 ? above : clientY + GAP}px`;
}

document.addEventListener("pointermove", follow);
document.addEventListener("pointerdown", follow);
for (const type of ["scroll", "keydown"]) document.addEventListener(type, () => (tip.hidden = true), true);
