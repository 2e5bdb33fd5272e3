// Drawing the state and the server's answers.

import { $, button, element, refill } from "./dom.js";
import { TITLES } from "./state.js";

const WARNINGS_SHOWN = 5;
const count = (number) => number.toLocaleString("en-GB");
const tag = (text, kind = "") => text && element("span", { className: `tag ${kind}` }, text);

export function drawProject(state, actions) {
  refill($("ecosystems"), state.offered.map((key) => element(
    "label",
    {},
    element("input", {
      type: "radio", name: "ecosystem", checked: key === state.ecosystem, onchange: () => actions.switchTo(key),
    }),
    TITLES[key],
    state.libraries[key].length && element("small", {}, count(state.libraries[key].length)),
  )));
  const names = state.libraries[state.ecosystem];
  refill($("libraries"), names.map((name) => element(
    "li",
    {},
    button(name, `Alternatives to ${name}`, () => actions.compare(name), "name"),
    button("×", `Remove ${name}`, () => actions.remove(name)),
  )));
  $("clear").hidden = !names.length;
  $("novelty").value = state.novelty;
  $("novelty-value").textContent = state.novelty.toFixed(2);
}

export function drawWarnings(warnings) {
  const more = warnings.length - WARNINGS_SHOWN;
  const shown = [...warnings.slice(0, WARNINGS_SHOWN), ...(more > 0 ? [`…and ${more} more`] : [])];
  $("warnings").replaceChildren(...shown.map((text) => element("li", {}, text)));
}

export function drawAdvice(results, actions) {
  const isEmpty = results.every((result) => !result.known.length && !result.unknown.length);
  const sources = results.flatMap((result) => result.sources).map(
    (source) => `${source.name === "model" ? "your model" : "the starter"} (${count(source.projects)} projects)`,
  );
  $("advice-title").textContent = results.some((result) => result.known.length) ? "Look at these next" : "Most used";
  $("summary").textContent = [
    isEmpty && "Add what your project uses, and this list will fit it.",
    sources.length && `From ${sources.join(" and ")}.`,
  ].filter(Boolean).join(" ");
  refill($("notes"), isEmpty ? [] : results.flatMap((result) => notes(result, actions)));
  const rows = results.flatMap((result) => result.recommendations);
  const hasModel = results.some((result) => result.model?.includes("model"));
  refill($("recommendations"), rows.map((row) => recommendation(row, hasModel, actions)));
}

function notes(result, actions) {
  const slips = new Map(Object.entries(result.did_you_mean));
  const unknown = result.unknown.filter((name) => !slips.has(name));
  return [
    ...result.retired.map((entry) => [entry.message]),
    ...[...slips].map(([name, meant]) => [
      `${name} is not known. Did you mean `,
      button(meant, `Use ${meant} instead of ${name}`, () => actions.swap(name, meant), "quiet"),
      "?",
    ]),
    ...(unknown.length ? [[`Not known, so not used: ${unknown.join(", ")}`]] : []),
    ...result.notes.map((note) => [note]),
  ].map((parts) => element("li", {}, ...parts));
}

function recommendation(row, hasModel, actions) {
  const [best, ...others] = row.because;
  const also = others.map((reason) => `${reason.library} (${count(reason.together)} of ${count(reason.of)})`);
  const share = best ? best.together / best.of : row.used_by / row.projects;
  return element(
    "li",
    { className: "row" },
    element(
      "div",
      {},
      heading(
        row,
        row.scope === "dev" && tag("dev"),
        hasModel && (row.source === "model" ? tag("your model", "own") : tag("starter")),
      ),
      element(
        "p",
        { className: "reason" },
        element("meter", { value: share, ariaHidden: "true" }),
        best ? row.reason : `${count(row.used_by)} of ${count(row.projects)} projects use it`,
      ),
      also.length && element("p", { className: "aside" }, `Also with ${also.join(", ")}`),
    ),
    element(
      "div",
      { className: "inline" },
      button("Alternatives", `Alternatives to ${row.library}`, () => actions.compare(row.library), "quiet"),
      button("+ Add", `Add ${row.library}`, () => actions.add(row.library)),
    ),
  );
}

function heading(row, ...tags) {
  return element("div", { className: "heading" }, element("h3", {}, row.library), tag(row.purpose), ...tags);
}

export function openAlternatives(library) {
  $("alternatives-title").textContent = `Alternatives to ${library}`;
  $("alternatives-note").textContent = "Looking…";
  $("alternatives-list").replaceChildren();
  if (!$("alternatives").open) $("alternatives").showModal();
}

export function drawAlternatives(answer, inUse, actions) {
  const none = answer.alternatives.length ? "" : "None is known.";
  $("alternatives-note").textContent = answer.notes.join(" ") || none;
  const action = ({ library }) => {
    if (inUse.includes(library)) return tag("in use", "own");
    if (!inUse.includes(answer.library)) return button("+ Add", `Add ${library}`, () => actions.add(library));
    return button("Swap", `Swap for ${library}`, () => actions.swap(answer.library, library));
  };
  $("alternatives-list").replaceChildren(...answer.alternatives.map((row) => element(
    "li",
    { className: "row" },
    element("div", {}, element("h3", {}, row.library), element("p", { className: "aside" }, row.reason)),
    action(row),
  )));
}
