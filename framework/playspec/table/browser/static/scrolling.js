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
