// Calls to the server. A newer call to a route cancels the older one, so a late answer is never shown.

const running = new Map();

export class NeedsToken extends Error {}

export function rememberToken(token) {
  sessionStorage.setItem("token", token);
}

export function cancel(route) {
  running.get(route)?.abort();
}

export async function call(route, { query = {}, json, body } = {}) {
  cancel(route);
  const controller = new AbortController();
  running.set(route, controller);

  const token = sessionStorage.getItem("token");
  const given = Object.entries(query).filter(([, value]) => value);
  const response = await fetch(`v1/${route}?${new URLSearchParams(given)}`, {
    method: json || body ? "POST" : "GET",
    headers: {
      ...(token && { Authorization: `Bearer ${token}` }),
      ...(json && { "Content-Type": "application/json" }),
    },
    body: json ? JSON.stringify(json) : body,
    signal: controller.signal,
  }).catch((error) => {
    throw error.name === "AbortError" ? error : new Error("The server does not answer.");
  });

  if (response.ok) return response.json();
  if (response.status === 401) throw new NeedsToken(token ? "That token is not the server's." : "");
  if (response.status === 413) throw new Error("That is too large for the server. Use the command line.");
  const problem = await response.json().catch(() => ({}));
  throw new Error(problem.detail ?? `The server answered ${response.status}.`);
}
