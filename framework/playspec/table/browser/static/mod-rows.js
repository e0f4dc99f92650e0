// @ts-check
// The lobby's row for each mod: its box, its text, and on request all that it changes.

import { ask } from "./api.js";
import { html, put } from "./dom.js";
import { part } from "./elements.js";

/** @import { Details } from "./protocol" */

export const chosenMods = () =>
  [...part("mods").querySelectorAll("input")].filter((box) => box.checked).map((box) => box.value);

/**
 * @param {Details["mods"][number]} mod
 * @param {() => Record<string, string>} table Its game and its number of players.
 * @param {() => void} onChange
 */
function modRow({ name, text, is_given: isGiven }, table, onChange) {
  const list = html("ul", {});
  const changes = html("details", { ontoggle: explain }, html("summary", {}, "What it changes"), list);
  async function explain() {
    if (!changes.hasAttribute("open")) return;
    put(list, html("li", {}, "Reading the rules…"));
    /** @type {string[]} A mod that does not suit the game says why. */
    const lines = await ask(`api/changes?${new URLSearchParams({ ...table(), mod: name })}`).then(
      (answer) => answer.changes,
      (error) => [error.message.split("\n")[0].replace(/^\S+:\d+:\d+: /, "")],
    );
    put(
      list,
      lines.map((line) => html("li", {}, line)),
    );
  }
  const box = html("input", { type: "checkbox", value: name, checked: isGiven, onchange: onChange });
  const about = html("span", {}, html("b", {}, name), " ", html("small", {}, text));
  return html("div", {}, html("label", { class: "mod" }, box, about), changes);
}

/**
 * @param {Details["mods"]} mods
 * @param {() => Record<string, string>} table
 * @param {() => void} onChange
 */
export function drawMods(mods, table, onChange) {
  const general = mods.filter((mod) => mod.is_for_any_game && !mod.is_given);
  /** @param {Details["mods"]} some */
  const rows = (some) => some.map((mod) => modRow(mod, table, onChange));
  put(
    part("mods"),
    rows(mods.filter((mod) => !general.includes(mod))),
    html("details", { id: "general" }, html("summary", {}, "Mods for any game"), rows(general)),
  );
}
