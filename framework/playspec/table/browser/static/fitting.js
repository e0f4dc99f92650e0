// @ts-check
// Shrinks what lies on the table until it is all in sight.

import { part } from "./elements.js";

const STEP = 0.93;
const SMALLEST = 0.66; // any less could not be read, so the rest is scrolled to
const GROWING = ["prompt", "own"];
const isNarrow = matchMedia("(max-width: 800px)");

/** @type {Map<string, number>} By the id of an element. */
const scales = new Map();

/**
 * A scale never grows again by itself, so the table does not jump about from move to move.
 * @param {string} id Of the element whose contents are shrunk.
 */
function shrink(id) {
  const frame = part(id);
  let scale = scales.get(id) ?? 1;
  const apply = () => frame.style.setProperty("--scale", String(scale));
  for (apply(); frame.scrollHeight > frame.clientHeight + 1 && scale * STEP >= SMALLEST; apply())
    scale *= STEP;
  scales.set(id, scale);
}

export function fit() {
  shrink("own");
  shrink("opponents");
  if (!part("bar").matches(".timed")) shrink("prompt");
  if (isNarrow.matches) return;
  // These keep the most room that they have needed, since the board has what they leave.
  for (const each of GROWING.map(part)) each.style.minHeight = `${each.offsetHeight}px`;
  shrink("scores");
  shrink("others");
  shrink("middle");
}

/** @param {() => void} draw */
export function refitOnResize(draw) {
  addEventListener("resize", () => {
    for (const id of scales.keys()) part(id).style.removeProperty("--scale");
    scales.clear();
    for (const id of GROWING) part(id).style.removeProperty("min-height");
    draw();
  });
}
