// Every action writes the address; the page is then drawn from the address alone.

import { NeedsToken, call, cancel, rememberToken } from "./api.js";
import { setUpCompletion } from "./completion.js";
import { $ } from "./dom.js";
import { OPAQUE, readState, writeState } from "./state.js";
import * as view from "./view.js";

const MAX_IGNORED = 200;
let served = [];
let state = readState(served);
let asked;

const ecosystem = () => (state.ecosystem === OPAQUE ? null : state.ecosystem);
const inUse = () => state.libraries[state.ecosystem];

function change(changes, options) {
  writeState({ ...state, ...changes }, options);
  draw();
}

function use(names) {
  change({ libraries: { ...state.libraries, [state.ecosystem]: [...new Set(names)] }, alternatives: null });
}

const actions = {
  add: (name) => use([...inUse(), name]),
  remove: (name) => use(inUse().filter((other) => other !== name)),
  swap(name, other) {
    // The server gives names back normalised, so Flask_Login may have become flask-login.
    const plain = (text) => text.toLowerCase().replace(/[-_.]+/g, "-");
    use([...inUse().filter((used) => plain(used) !== plain(name)), other]);
  },
  compare: (name) => change({ alternatives: name }),
  switchTo: (key) => change({ ecosystem: key }),
};

// Gives the work's result, or shows its failure and gives nothing.
async function attempt(work, place = $("error")) {
  try {
    return await work();
  } catch (error) {
    if (error.name === "AbortError") return undefined;
    place.textContent = error.message;
    if (error instanceof NeedsToken) {
      $("sign-in").hidden = false;
      $("token").focus();
    }
    return undefined;
  }
}

function draw() {
  state = readState(served);
  if (!state.alternatives) {
    cancel("alternatives");
    $("alternatives").close();
  }
  view.drawProject(state, actions);
  attempt(recommend);
  if (state.alternatives) attempt(compare, $("alternatives-note"));
}

async function recommend() {
  const json = { ecosystem: ecosystem(), libraries: inUse(), novelty: state.novelty, ignore: state.ignore };
  const question = JSON.stringify(json);
  if (question === asked) return;
  asked = question;
  $("error").textContent = "";
  $("advice").ariaBusy = "true";
  try {
    cancel("recommend");
    const canAsk = json.ecosystem || json.libraries.length;
    view.drawAdvice(canAsk ? (await call("recommend", { json })).results : [], actions);
  } catch (error) {
    if (error.name === "AbortError") return;
    // The list that stands there answers another question.
    view.drawAdvice([], actions);
    asked = undefined;
    $("advice").ariaBusy = "false";
    throw error;
  }
  $("advice").ariaBusy = "false";
}

async function compare() {
  view.openAlternatives(state.alternatives);
  const answer = await call("alternatives", { query: { library: state.alternatives, ecosystem: ecosystem() } });
  view.drawAlternatives(answer, inUse(), actions);
}

// Each file is a Blob, sent as it is so that the server can tell its encoding.
async function readManifests(files) {
  if (!files.length) return;
  const [found, own, warnings] = [{}, [], []];
  for (const file of files) {
    const answer = await call("dependencies", { query: { filename: file.name }, body: file });
    for (const [key, names] of Object.entries(answer.libraries)) found[key] = [...(found[key] ?? []), ...names];
    own.push(...answer.own);
    warnings.push(...answer.warnings);
  }
  view.drawWarnings(warnings);
  const [largest] = Object.keys(found).sort((a, b) => found[b].length - found[a].length);
  if (!largest) throw new Error("No dependencies were found in that.");
  $("error").textContent = "";
  change({ libraries: found, ecosystem: largest, ignore: own.slice(0, MAX_IGNORED) });
}

const read = (files) => attempt(() => readManifests([...files]));

function start() {
  return attempt(async () => {
    served = (await call("ecosystems")).ecosystems.map((name) => name ?? OPAQUE);
    $("sign-in").hidden = true;
    $("error").textContent = "";
    document.querySelector("main").hidden = false;
    draw();
  });
}

setUpCompletion({
  // Several names may be typed at once, except where a name may itself hold spaces.
  choose: (text) => use([...inUse(), ...(ecosystem() ? text.split(/[\s,]+(?=[a-z@])/i) : [text])]),
  suggest: (prefix) => attempt(async () => {
    const { libraries } = await call("complete", { query: { prefix, ecosystem: ecosystem() } });
    return libraries.filter((name) => !inUse().includes(name));
  }),
});
$("name").onpaste = (event) => {
  const text = event.clipboardData.getData("text");
  if (!text.trim().includes("\n")) return;
  event.preventDefault();
  read([new Blob([text])]);
};
$("read").onclick = () => read([new Blob([$("manifest").value])]);
$("choose").onclick = () => $("files").click();
$("files").onchange = async () => {
  await read($("files").files);
  $("files").value = "";
};
$("clear").onclick = () => {
  view.drawWarnings([]);
  change({ libraries: { ...state.libraries, [state.ecosystem]: [] }, ignore: [] });
  $("name").focus();
};
$("novelty").oninput = () => change({ novelty: $("novelty").valueAsNumber }, { replace: true });
$("alternatives").onclose = () => {
  if (state.alternatives && !$("alternatives").open) change({ alternatives: null }, { replace: true });
};
$("sign-in").onsubmit = (event) => {
  event.preventDefault();
  rememberToken($("token").value);
  start();
};
for (const type of ["dragover", "dragleave", "drop"]) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") read(event.dataTransfer.files);
  });
}
addEventListener("popstate", draw);
start();
