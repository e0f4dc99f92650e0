// @ts-check
// Slides each piece from where it was drawn last to where it is drawn now.

/** @typedef {{ element: Element, item: string, place: string, count: number, box: DOMRect }} Drawn */

const DURATION = 350; // ms
const MOST = 24; // pieces; more at once would be a new deal

const isStill = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {{ item: string, place: string, from: DOMRect, began: number }[]} */
let slides = [];

/** @returns {Drawn[]} */
function pieces() {
  return [...document.querySelectorAll("main [data-piece]")].map((element) => {
    const [item, place, count] = JSON.parse(element.getAttribute("data-piece") ?? "");
    return { element, item, place, count, box: element.getBoundingClientRect() };
  });
}

/**
 * Those of which their place has more than it has in the other drawing.
 * @param {Drawn[]} drawing
 * @param {Drawn[]} other
 */
function surplus(drawing, other) {
  const counts = new Map();
  for (const { item, place, count } of other)
    counts.set(place + item, (counts.get(place + item) ?? 0) + count);
  return drawing.filter(({ item, place, count }) => {
    counts.set(place + item, (counts.get(place + item) ?? 0) - count);
    return counts.get(place + item) < 0;
  });
}

/**
 * An unseen piece may be the one that has turned up, if no other of its kind has gone.
 * @param {Drawn} piece
 * @param {Drawn[]} gone
 */
function sourceOf({ item, place }, gone) {
  const kind = item.split(":")[0];
  const others = gone.filter((each) => each.place !== place && each.item.startsWith(`${kind}:`));
  const unseen = others.filter((each) => [each.item, item].includes(`${kind}:?`));
  return (
    others.find((each) => each.item === item && !item.endsWith(":?")) ??
    (unseen.length === 1 ? unseen[0] : undefined)
  );
}

/**
 * @param {Drawn} piece
 * @param {{ from: DOMRect, began: number }} slide
 */
function animate({ element, box }, { from, began }) {
  const board = element instanceof SVGGraphicsElement && element.ownerSVGElement;
  const scale = board
    ? board.getBoundingClientRect().width / board.viewBox.baseVal.width
    : (element.currentCSSZoom ?? 1);
  const [right, down] = [from.x - box.x, from.y - box.y].map((each) => each / scale);
  const frames = { translate: [`${right}px ${down}px`, "0 0"], pointerEvents: ["none", "none"] };
  element.animate(frames, { duration: DURATION, easing: "ease-out" }).currentTime = performance.now() - began;
}

/**
 * @param {{ is_timed: boolean }} scene In a race each piece is in its place at once.
 * @param {() => void} draw It replaces the elements, so a slide that is under way is taken up again.
 */
export function withMotion(scene, draw) {
  if (scene.is_timed || isStill.matches) return draw();
  for (const each of document.querySelectorAll("main [data-piece]"))
    for (const slide of each.getAnimations()) slide.cancel();
  const before = pieces();
  draw();
  const [after, began] = [pieces(), performance.now()];
  const [gone, come] = [surplus(before, after), surplus(after, before)];
  slides = slides.filter((slide) => began - slide.began < DURATION);
  for (const piece of come.length <= MOST ? come : []) {
    const source = sourceOf(piece, gone);
    if (source) slides.push({ item: piece.item, place: piece.place, from: source.box, began });
  }
  for (const slide of slides) {
    const piece = after.findLast(({ item, place }) => item === slide.item && place === slide.place);
    if (piece) animate(piece, slide);
  }
}
