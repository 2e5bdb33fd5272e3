// All state lives after the # of the address, which can be shared and is never sent to a server:
// #ecosystem=pypi&pypi=fastapi&pypi=sqlalchemy&novelty=0.3

// The key for a model whose names belong to no ecosystem.
export const OPAQUE = "model";
export const TITLES = {
  [OPAQUE]: "Your model", pypi: "PyPI", maven: "Maven", npm: "npm", cargo: "Cargo", golang: "Go",
};
const KEYS = Object.keys(TITLES);

export function readState(served) {
  const address = new URLSearchParams(location.hash.slice(1));
  const names = (key) => [...new Set(address.getAll(key).filter((name) => name.trim()))];
  const libraries = Object.fromEntries(KEYS.map((key) => [key, names(key)]));
  const filled = KEYS.filter((key) => libraries[key].length);
  const chosen = KEYS.find((key) => key === address.get("ecosystem"));
  const ecosystem = chosen ?? filled[0] ?? served[0] ?? "pypi";
  return {
    ecosystem,
    offered: [...new Set([...served, ...filled, ecosystem])],
    libraries,
    ignore: names("ignore"),
    novelty: Math.min(1, Math.max(0, Number(address.get("novelty")) || 0)),
    alternatives: address.get("alternatives"),
  };
}

export function writeState(state, { replace = false } = {}) {
  const address = new URLSearchParams({ ecosystem: state.ecosystem });
  for (const [key, names] of Object.entries({ ...state.libraries, ignore: state.ignore })) {
    for (const name of names) address.append(key, name);
  }
  if (state.novelty) address.set("novelty", state.novelty);
  if (state.alternatives) address.set("alternatives", state.alternatives);
  if (`#${address}` !== location.hash) history[replace ? "replaceState" : "pushState"](null, "", `#${address}`);
}
