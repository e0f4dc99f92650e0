// @ts-check
// The lobby's requests to the server, and the box in which it shows what went wrong.

import { put } from "./dom.js";
import { part } from "./elements.js";

const TOO_LARGE = "The deck lists are over 128 KB together. Paste only the names and their numbers.";

export class Refusal extends Error {
  /** @param {{ message: string, code?: string }} answer */
  constructor({ message, code }) {
    super(message);
    this.code = code;
  }
}

/**
 * @param {string} path
 * @param {string} method
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function ask(path, method = "GET", body = undefined) {
  const options = { method, body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await fetch(path, options).catch(() => {
    throw new Refusal({ message: "The server does not answer." });
  });
  const answer = await response.json().catch(() => {
    const status = `The server says: ${response.status} ${response.statusText}.`;
    const message = response.ok ? "The server's answer broke off." : status;
    throw new Refusal({ message: response.status === 413 ? TOO_LARGE : message });
  });
  if (!response.ok) throw new Refusal(answer);
  return answer;
}

/** @param {() => Promise<unknown>} work */
export async function showingProblems(work) {
  const problem = part("problem");
  try {
    await work();
    problem.hidden = true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const isNews = problem.hidden || problem.textContent !== error.message;
    put(problem, error.message).hidden = false;
    if (isNews) problem.scrollIntoView({ block: "nearest" });
  }
}
