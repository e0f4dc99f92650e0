// Tips and the keyboard, for whatever is on the page at the time.

import { byId, put } from "./dom.js";

const CHOICES = "[data-lit], #choices button:not([hidden], :disabled)";
const STEPS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

function showTip({ target }) {
  const tip = byId("tip"), about = target.closest?.("[data-tip]");
  tip.hidden = !about;
  if (!about) return;
  put(tip, about.dataset.tip).style.left = "0";
  const box = about.getBoundingClientRect(), { width, height } = tip.getBoundingClientRect();
  tip.style.left = `${Math.max(4, Math.min(box.left + (box.width - width) / 2, innerWidth - width - 4))}px`;
  tip.style.top = `${box.top > height + 8 ? box.top - height - 6 : box.bottom + 6}px`;
}

export const hideTip = () => (byId("tip").hidden = true);

function press(event, cancel) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("input, select, dialog, #log, .curtained")) return;
  const shortcut = [...document.querySelectorAll("#choices [aria-keyshortcuts]")].find((each) => each.ariaKeyShortcuts === key.toLowerCase());
  if (event.repeat && !(key in STEPS)) {
    if (key === "Tab") return; // otherwise a key that is held down would make move after move
  } else if (shortcut) {
    shortcut.click();
  } else if (key === "Escape") {
    hideTip();
    cancel();
  } else if ((key === "Enter" || key === " ") && target.matches("[data-lit]")) {
    target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  } else if (key in STEPS && document.querySelector(CHOICES)) {
    const all = [...document.querySelectorAll(CHOICES)], at = all.indexOf(target);
    all.at(at < 0 ? 0 : (at + STEPS[key]) % all.length).focus();
  } else if (/^\d$/.test(key)) {
    const button = (word) => document.querySelector(`#choices [data-word="${word}"]`);
    (button(key) ?? (key === "0" ? button(10) : null))?.click();
  } else return;
  event.preventDefault();
}

export function listen(cancel) {
  document.addEventListener("pointerover", showTip);
  document.addEventListener("focusin", (event) => event.target.matches(":focus-visible") && showTip(event));
  document.addEventListener("scroll", hideTip, true);
  document.addEventListener("keydown", (event) => press(event, cancel));
}

// Drawing replaces elements. Whoever was using the keyboard keeps their place, or gets the next choice.
export function keepingFocus(draw) {
  const old = document.activeElement, wasByKeyboard = old.matches(":focus-visible");
  const same = (each) => ["pick", "move", "word"].every((key) => each.dataset[key] === old.dataset[key]) && each.id === old.id;
  draw();
  if (old.isConnected || !wasByKeyboard) return;
  const all = [...document.querySelectorAll(`${CHOICES}, #tools button, #list`)];
  (all.find(same) ?? document.querySelector(CHOICES))?.focus({ preventScroll: true });
}

// A press and its release must meet the same element, so drawing waits while one is held down.
export function betweenPresses(draw) {
  let isHeld = false, isDue = false;
  const release = () => setTimeout(() => {
    isHeld = false;
    if (isDue) drawSoon();
  });
  function drawSoon() {
    isDue = isHeld;
    if (!isHeld) draw();
  }
  document.addEventListener("pointerdown", ({ target, button }) => (isHeld = !button && !target.closest("input, select")));
  document.addEventListener("click", () => (isHeld = false), true);
  for (const event of ["pointerup", "pointercancel", "blur"]) window.addEventListener(event, release);
  return drawSoon;
}
