// @ts-check
// Brings what must be clicked into sight.

const MOST_TESTED = 40;

/** @param {Element} element */
function isInSight(element) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const top = document.elementFromPoint(x + width / 2, y + height / 2);
  return Boolean(top?.closest("[data-lit], #shield"));
}

/** Only if none of it is, since scrolling moves things under the hand. */
export function showWhatIsLit() {
  const lit = [...document.querySelectorAll("main [data-lit]")].slice(0, MOST_TESTED);
  if (!lit.some(isInSight)) lit[0]?.scrollIntoView({ block: "center", inline: "nearest" });
}

/** Names a part of the table whose choices are all out of sight, and goes there on a click. */
export function pointToTheRest() {
  const button = /** @type {HTMLElement} */ (document.querySelector("#more"));
  const parts = [...document.querySelectorAll("main :is(.boarded, .listed, .entry):has([data-lit]):has(h3)")];
  const unseen = parts.find(
    (each) => ![...each.querySelectorAll("[data-lit]")].slice(0, MOST_TESTED).some(isInSight),
  );
  button.hidden = !unseen;
  if (!unseen) return;
  const arrow = unseen.getBoundingClientRect().top > innerHeight / 4 ? "▼" : "▲";
  button.textContent = `${arrow} More to pick from: ${unseen.querySelector("h3")?.textContent}`;
  button.onclick = () => unseen.scrollIntoView({ block: "center" });
}

document.addEventListener("scrollend", pointToTheRest, { capture: true });
