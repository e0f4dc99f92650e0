// @ts-check
// Gives each choice of a fast game a single key, which it keeps from move to move.

const SPARE = [..."asdfghjklqwertyuiopzxcvbnm"];

export class Keys {
  /** @type {Map<string, string>} By key, the choice that has it; the longest unused comes first. */
  #holders = new Map();
  /** @type {Set<string>} */
  #inSight = new Set();

  /**
   * Call it before each drawing. These choices then lose their keys to no other.
   * @param {string[]} choices
   */
  show(choices) {
    this.#inSight = new Set(choices);
  }

  /**
   * A number's own digit, or else a letter: of its name, if one is free.
   * @param {string} choice
   * @returns {string | undefined}
   */
  of(choice) {
    if (/^\d$/.test(choice)) return choice;
    if (choice === "10" && !this.#inSight.has("0")) return "0";
    const holders = this.#holders;
    const letters = [...choice.toLowerCase()].filter((letter) => SPARE.includes(letter));
    const key =
      [...holders].find(([, holder]) => holder === choice)?.[0] ??
      [...letters, ...SPARE].find((letter) => !holders.has(letter)) ??
      [...holders].find(([, holder]) => !this.#inSight.has(holder))?.[0];
    if (!key) return undefined;
    holders.delete(key);
    holders.set(key, choice);
    return key;
  }
}
