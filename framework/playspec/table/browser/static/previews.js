// @ts-check
// What each choice would cost and give. The server works that out for the moves that are in view.

/** @import { Move, Preview } from "./protocol" */

const MOST = 96; // moves; with more, they wait until a pick has narrowed them
const AT_ONCE = 16;
const PATIENCE = 500; // ms

/**
 * A button has the word of a move with one argument on it already.
 * @param {string} effect
 * @param {string} move
 */
function withoutItsWord(effect, move) {
  const [, word, ...more] = move.split(" ");
  if (!word || more.length) return effect;
  if (effect === `+${word}`) return "";
  if (effect.startsWith(`${word}: `)) return effect.slice(word.length + 2);
  return effect.endsWith(` on ${word}`) ? `${effect.slice(0, -word.length - 3)}there` : effect;
}

export class Previews {
  /** @type {Map<string, Preview | null>} Null for one that has been asked for. */
  #known = new Map();

  #dueBy = 0;

  /**
   * @param {(moves: string[]) => boolean} ask
   * @param {() => void} draw
   */
  constructor(ask, draw) {
    this.ask = ask;
    this.draw = draw;
  }

  get #isUnanswered() {
    return [...this.#known.values()].includes(null);
  }

  /** Buttons are not shown meanwhile, since each grows with its preview and would move the rest. */
  get isDue() {
    return performance.now() < this.#dueBy && this.#isUnanswered;
  }

  /** @param {Move} move */
  isOpenEnded(move) {
    return this.#known.get(move.text)?.is_whole === false;
  }

  /** @param {Move} move */
  has(move) {
    return Boolean(this.#known.get(move.text));
  }

  clear() {
    this.#known.clear();
  }

  /** @param {Record<string, Preview>} moves */
  hear(moves) {
    for (const [text, preview] of Object.entries(moves)) {
      const effects = preview.effects.map((each) => withoutItsWord(each, text)).filter(Boolean);
      this.#known.set(text, { ...preview, effects });
    }
  }

  /** @param {Move[][]} groups The moves that are still possible, by action. */
  want(groups) {
    const few = groups.filter((moves) => moves.length <= MOST).flat();
    const fresh = few
      .map((move) => move.text)
      .filter((text) => !this.#known.has(text))
      .slice(0, 2 * MOST);
    if (!fresh.length) return;
    this.#dueBy = performance.now() + PATIENCE;
    setTimeout(() => this.#isUnanswered && this.draw(), PATIENCE + 1);
    for (const text of fresh) this.#known.set(text, null);
    for (let at = 0; at < fresh.length; at += AT_ONCE) this.ask(fresh.slice(at, at + AT_ONCE));
  }

  /**
   * What all of these moves have in common.
   * @param {Move[]} moves
   * @returns {string[]}
   */
  shared(moves) {
    const [first, ...others] = moves.map((move) => this.#known.get(move.text));
    return (first?.effects ?? []).filter((effect) => others.every((each) => each?.effects.includes(effect)));
  }
}
