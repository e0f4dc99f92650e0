// @ts-check
// The log, its latest lines in the bar, and the slider of the replay.

import { html, put } from "./dom.js";
import { find, part } from "./elements.js";
import { logLine } from "./lines.js";

/** @import { SeatedChair } from "./chair.js" */
/** @import { Line } from "./protocol" */

const MOST_NEWS = 40; // lines
const DETAILS = ["change", "roll", "draw"];
const MOST_UNFOLDED = 3; // lines of the set-up

export const slider = find("#moment", HTMLInputElement);

// Noted as it is scrolled, since the log also loses height whenever the bar grows.
let isAtEnd = true;
part("log").addEventListener("scroll", () => {
  const { scrollHeight, scrollTop, clientHeight } = part("log");
  isAtEnd = scrollHeight - scrollTop - clientHeight < 40;
});

/** @type {{ lines?: object, looks?: object }} What the log's elements were made from. */
let drawn = {};

/**
 * Where the seat's latest move is told, so that all that the others have done since is in view.
 * @param {Line[]} lines
 * @param {number | null} seat
 */
function startOfTheNews(lines, seat) {
  const movers = lines.map((line) => (line.about === "move" ? line.text.split(" ")[0] : null));
  const last = movers.findLast(Boolean);
  const own = movers.lastIndexOf(`p${(seat ?? -1) + 1}`);
  const afterOthers = movers.findLastIndex((mover) => mover && mover !== last);
  const start = own >= 0 ? own : movers.findIndex((mover, at) => mover && at > afterOthers);
  const afterSetUp = lines.findIndex((line) => line.about === "round");
  return Math.max(start < 0 ? (afterSetUp < 0 ? lines.length : afterSetUp) : start, lines.length - MOST_NEWS);
}

/**
 * A player who is named at the start of several lines in a row is named once.
 * @param {Element} line
 * @param {number} at
 * @param {Element[]} all
 */
function inBrief(line, at, all) {
  /** @param {Element | undefined} each */
  const subject = (each) => each?.firstChild instanceof Element && each.firstChild.textContent;
  const about = line.getAttribute("data-about");
  const isWhole = !line.childNodes[1]?.textContent?.startsWith("'");
  const isRepeated = about !== "move" && isWhole && subject(line) && subject(line) === subject(all[at - 1]);
  const parts = [...line.cloneNode(true).childNodes].slice(isRepeated ? 1 : 0);
  return html(
    "span",
    { "data-about": about },
    isRepeated && parts[0]?.textContent === ":" ? parts.slice(1) : parts,
  );
}

/**
 * As many whole lines as there is room for. Older details give way first, and then older moves.
 * @param {Element[]} lines
 */
function drawNews(lines) {
  const strip = part("latest");
  const isDetail = (/** @type {Element} */ line) => DETAILS.includes(line.getAttribute("data-about") ?? "");
  const lastMove = lines.findLastIndex((line) => line.getAttribute("data-about") === "move");
  const [older, newer] = [lines.slice(0, Math.max(lastMove, 0)), lines.slice(lastMove + 1)];
  const rest = (/** @type {Element[]} */ some) => some.filter((line) => !isDetail(line));
  const expendable = [
    ...older.filter(isDetail),
    ...rest(older),
    ...newer.filter(isDetail).reverse(),
    ...rest(newer),
  ];
  let kept = lines;
  put(strip, kept.map(inBrief));
  for (const line of expendable) {
    if (strip.scrollHeight <= strip.clientHeight + 1 || kept.length === 1) break;
    kept = kept.filter((each) => each !== line);
    const firstMove = kept.findIndex((each) => each.getAttribute("data-about") === "move");
    if (line.getAttribute("data-about") === "move") kept = kept.slice(Math.max(firstMove, 0)); // with its sequel
    put(strip, kept.map(inBrief));
  }
}

/** @param {SeatedChair} chair */
export function drawHistory({ table, looks, log: lines, past, wanted }) {
  const log = part("log");
  if (drawn.lines !== lines || drawn.looks !== looks) put(log);
  drawn = { lines, looks };
  log.append(...lines.slice(log.children.length).map((line) => logLine(looks, line)));
  slider.max = String(table.made);
  slider.value = String(wanted ?? table.made);

  const latest = [...log.querySelectorAll(`[data-after="${past?.after ?? table.made}"]`)];
  const told =
    past || table.scene.is_timed ? latest : [...log.children].slice(startOfTheNews(lines, table.scene.seat));
  drawNews(told);
  const setUp = lines.findIndex((line) => line.move || line.about === "round");
  const folded = setUp < 0 ? lines.length : setUp;
  // What the set-up's dice decided lies on the table, so even a few of them are folded.
  const isFolded = lines.slice(0, folded).map((line) => folded > MOST_UNFOLDED || line.about === "roll");
  part("set-up").hidden = !isFolded.includes(true);
  for (const [at, is] of isFolded.entries()) log.children[at].classList.toggle("set-up", is);
  for (const line of log.querySelectorAll("[aria-current]")) line.removeAttribute("aria-current");
  for (const line of past ? latest : []) line.setAttribute("aria-current", "step");
  const last = latest.at(-1);
  if (past && last instanceof HTMLElement) log.scrollTop = last.offsetTop - log.clientHeight / 2;
  else if (!past && isAtEnd) log.scrollTop = log.scrollHeight;
}
