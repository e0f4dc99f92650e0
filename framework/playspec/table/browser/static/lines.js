// @ts-check
// The server's sentences, with players and pieces drawn as they are on the table.

import { html, spaced } from "./dom.js";
import { chip } from "./pieces.js";

/** @import { Looks } from "./looks.js" */
/** @import { Line } from "./protocol" */

/** @type {Record<string, RegExp>} By what a line is about: what leads up to a move in it, and the move. */
const MOVE_IN = { move: /^(\S+) (.+)/, mistake: /^(.+ should have been) (.+)/ };

/** @type {WeakMap<Looks, Map<string, any>>} */
const byWord = new WeakMap();

/**
 * The items that a sentence names otherwise than the table does, where only one has that word.
 * @param {Looks} looks
 */
function renamed(looks) {
  const found = new Map();
  for (const look of Object.values(looks.items)) {
    const isRenamed =
      look.kind === "Player" ||
      (look.label !== look.written && look.name !== "?" && Number.isNaN(Number(look.name)));
    if (found.get(look.name)?.kind !== "Player") {
      found.set(look.name, isRenamed && (look.kind === "Player" || !found.has(look.name)) ? look : null);
    }
  }
  byWord.set(looks, found);
  return found;
}

/**
 * @param {Looks} looks
 * @param {string} text
 */
export function worded(looks, text) {
  const items = byWord.get(looks) ?? renamed(looks);
  return text
    .split(/([\s,;:()+]|'s\b|^-|\.$)/)
    .map((word) => (items.get(word) ? chip(items.get(word)) : spaced(word)));
}

/**
 * A bare number gets the name of its argument.
 * @param {Looks} looks
 * @param {string} move
 */
export function moveWorded(looks, move) {
  const [name, ...words] = move.split(" ");
  const names = looks.phrases.get(name)?.arguments ?? [];
  const told = words.map((word, at) =>
    names.length === words.length && /^-?\d+$/.test(word)
      ? `${names[at]} ${word}`
      : word.replace(/@\d+$/, ""),
  );
  return [`${looks.verb(name)} `, worded(looks, told.join(" "))];
}

/**
 * @param {Looks} looks
 * @param {Pick<Line, "about" | "text">} line
 */
function lineWorded(looks, { about, text }) {
  const [, lead, move] = text.match(MOVE_IN[about] ?? /^$/) ?? [];
  return move ? [worded(looks, lead), ": ", moveWorded(looks, move)] : worded(looks, text);
}

/**
 * @param {Looks} looks
 * @param {Line} line
 */
export function logLine(looks, { move, about, text, cause }) {
  return html(
    "li",
    { "data-about": about, "data-after": move },
    lineWorded(looks, { about, text }),
    cause && html("small", {}, " (", worded(looks, cause), ")"),
  );
}
