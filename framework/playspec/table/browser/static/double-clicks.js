// @ts-check
// Makes a double click one click. Its first half changes the page, so the second would land on
// something that nobody aimed at.

import { part } from "./elements.js";

const GUARDED = "[data-lit], #bar button, #tools button, #curtain button";
const SHIELDED_FOR = { timed: 250, untimed: 400 }; // ms

/** @param {() => boolean} isTimed In a race, people tap one spot in quick succession on purpose. */
export function mergeDoubleClicks(isTimed) {
  const shield = part("shield");
  let lifting = 0;
  let wasGuarded = false;

  /** @param {MouseEvent} event */
  function onClick(event) {
    if (!event.detail || !(event.target instanceof Element)) return; // by the keyboard
    // A slow double click outlasts the shield, but a mouse still counts it.
    if (event.target === shield || (wasGuarded && event.detail > 1 && !isTimed())) {
      event.stopPropagation();
      event.preventDefault();
      return;
    }
    wasGuarded = Boolean(event.target.closest(GUARDED));
    if (!wasGuarded) return;
    Object.assign(shield.style, { left: `${event.clientX}px`, top: `${event.clientY}px` });
    shield.hidden = false;
    clearTimeout(lifting);
    lifting = setTimeout(
      () => shield.toggleAttribute("hidden", true),
      SHIELDED_FOR[isTimed() ? "timed" : "untimed"],
    );
  }

  document.addEventListener("click", onClick, true);
}
