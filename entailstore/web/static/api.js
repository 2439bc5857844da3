// Calls to the HTTP API.

import { url } from "./dom.js";

export class ApiError extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const token = {
  get: () => sessionStorage.getItem("token"),
  set: (value) => sessionStorage.setItem("token", value),
};

export async function request(address) {
  const headers = token.get() ? { Authorization: `Bearer ${token.get()}` } : {};
  const response = await fetch(address, { headers }).catch(() => {
    throw new ApiError(503, "The server is not answering. Check that `entailstore serve` still runs.");
  });
  if (response.ok) return response;
  const { detail } = await response.json().catch(() => ({}));
  throw new ApiError(response.status, detail ?? `The server answered ${response.status}. Its log has the cause.`);
}

export const get = async (route, parameters) => (await request(url(`/api/${route}`, parameters))).json();

/** The rows of a list, with what its headers say of them. */
export async function list(route, parameters) {
  const response = await request(url(`/api/${route}`, parameters));
  const header = (name) => JSON.parse(response.headers.get(`X-${name}`));
  return {
    rows: await response.json(),
    total: header("Total-Count"),
    asked: header("Asked"),
    notes: header("Notes") ?? [],
    suggestions: header("Suggestions") ?? [],
  };
}
