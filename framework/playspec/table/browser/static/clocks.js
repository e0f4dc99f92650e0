// @ts-check
// The time that is left for a move, and the count-in before a stopped clock goes on.

import { put } from "./dom.js";
import { find, part } from "./elements.js";

/** @import { SeatedChair } from "./chair.js" */

let ticking = 0;

/** @param {SeatedChair} chair */
export function drawClocks(chair) {
  const { table, past, heardAt, countIn, status } = chair;
  const { scene, clock } = table;
  put(part("count-in"), countIn > 0 && Math.ceil(countIn / 1000));
  clearTimeout(ticking);
  if (countIn > 0) ticking = setTimeout(() => chair.page.draw(), (countIn % 1000) + 1);

  const bar = find("#countdown div", HTMLElement);
  part("countdown").hidden = scene.deadline === null || Boolean(past) || table.is_over;
  if (scene.deadline === null || !clock) return;
  const isMoving = clock.runs && !countIn && status === "open";
  const spent = isMoving ? performance.now() - heardAt - (clock.count_in ?? 0) : 0;
  const left = scene.deadline - clock.now - spent;
  const from = { transform: `scaleX(${Math.max(0, left / Math.max(1, scene.deadline - scene.time))})` };
  for (const animation of bar.getAnimations()) animation.cancel();
  bar.animate([from, isMoving ? { transform: "scaleX(0)" } : from], {
    duration: Math.max(left, 1),
    fill: "forwards",
  });
}
