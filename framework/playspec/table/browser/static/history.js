// @ts-check
// The log, its latest lines in the bar, and the slider of the replay.

import { html, put } from "./dom.js";
import { find, part } from "./elements.js";
import { logLine } from "./panels.js";

/** @import { SeatedChair } from "./chair.js" */

export const slider = find("#moment", HTMLInputElement);

/** @type {{ lines?: object, looks?: object }} What the log's elements were made from. */
let drawn = {};

/** @param {SeatedChair} chair */
export function drawHistory({ table, looks, log: lines, past, wanted }) {
  const log = part("log");
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  if (drawn.lines !== lines || drawn.looks !== looks) put(log);
  drawn = { lines, looks };
  log.append(...lines.slice(log.children.length).map((line) => logLine(looks, line)));
  slider.max = String(table.made);
  slider.value = String(wanted ?? table.made);

  const latest = [...log.querySelectorAll(`[data-after="${past?.after ?? table.made}"]`)];
  put(
    part("latest"),
    latest.map((line) => html("span", {}, [...line.cloneNode(true).childNodes])),
  );
  for (const line of log.querySelectorAll("[aria-current]")) line.removeAttribute("aria-current");
  for (const line of past ? latest : []) line.setAttribute("aria-current", "step");
  const last = latest.at(-1);
  if (past && last instanceof HTMLElement) log.scrollTop = last.offsetTop - log.clientHeight / 2;
  else if (!past && isAtEnd) log.scrollTop = log.scrollHeight;
}
