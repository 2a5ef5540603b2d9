// Requests to the server.

import { _, language } from "./dom.js";

/** A request that failed. `status` is 0 if the server did not answer. */
export class Failure extends Error {
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** GET `path`, or POST `body` to it, and return the answer's JSON. */
export async function ask(path, body) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let answer, data;
  try {
    answer = await fetch(`${path}?language=${language}`, post);
    data = await answer.json();
  } catch {
    throw new Failure(_("The server does not answer. Your game is saved."), 0);
  }
  if (!answer.ok) throw new Failure(data.error, answer.status);
  return data;
}

const kept = new Map();

/** GET something that never changes, once. */
export async function askOnce(path) {
  if (!kept.has(path)) kept.set(path, await ask(path));
  return kept.get(path);
}
