// The name box: a combobox whose options come from the server.

import { cancel } from "./api.js";
import { $, element } from "./dom.js";

export function setUpCompletion({ suggest, choose }) {
  const [input, list] = [$("name"), $("completions")];
  let names = [];
  let active = -1;

  function show(newNames, newActive = -1) {
    [names, active] = [newNames, newActive];
    const option = (name, at) => element(
      "li",
      { id: `option-${at}`, role: "option", ariaSelected: String(at === active), onclick: () => take(name) },
      name,
    );
    list.replaceChildren(...names.map(option));
    list.hidden = !names.length;
    input.ariaExpanded = String(!list.hidden);
    input.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
  }

  function close() {
    cancel("complete");
    show([]);
  }

  function take(name) {
    close();
    input.value = "";
    if (name) choose(name);
  }

  input.oninput = async () => {
    const text = input.value.trim();
    if (!text) return close();
    show(names);
    const found = await suggest(text);
    if (found) show(found);
  };
  input.onkeydown = (event) => {
    if (event.key === "Escape") close();
    if (!names.length || !["ArrowDown", "ArrowUp"].includes(event.key)) return;
    event.preventDefault();
    cancel("complete");
    show(names, event.key === "ArrowDown" ? (active + 1) % names.length : (active < 1 ? names.length : active) - 1);
  };
  input.onblur = close;
  list.onmousedown = (event) => event.preventDefault(); // Or the box would lose focus before the click.
  $("naming").onsubmit = (event) => {
    event.preventDefault();
    take(names[active] ?? input.value.trim());
  };
}
