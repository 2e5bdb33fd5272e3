// Building elements. Strings only ever become text nodes, so a name cannot become markup.

export const $ = (id) => document.getElementById(id);

export function element(tag, properties, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children.filter(Boolean));
  return node;
}

export function button(text, label, onclick, className = "") {
  return element("button", { type: "button", ariaLabel: label, onclick, className }, text);
}

// Replace a list's items. Keyboard focus stays at the same place in it, or else moves to `fallback`.
export function refill(list, items, fallback = $("name")) {
  const controls = () => [...list.querySelectorAll("button, input")];
  const focused = controls().indexOf(document.activeElement);
  list.replaceChildren(...items);
  if (focused >= 0) (controls()[focused] ?? controls().at(-1) ?? fallback).focus({ preventScroll: true });
}
