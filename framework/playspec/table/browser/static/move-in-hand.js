// @ts-check
// The move that a person is putting together. Nothing that others do can turn it into another.

import { Picker } from "./picker.js";

/** @import { Move, Table } from "./protocol" */
/** @typedef {{ action?: string, argument?: string, text?: string, space?: string, item?: string }} Pick */

const REACTION = 400; // ms: a click so soon after the choices changed was aimed at the old ones

/** @param {Table} table */
const common = ({ scene }) => JSON.stringify([scene.table, scene.boards]);

/** @param {Table} table */
const offered = ({ moves }) => moves.map((move) => move.text).join("\n");

export class MoveInHand {
  /** @type {Pick[]} */
  picks = [];
  /** @type {Picker | null} A half-made move that was overtaken. It stays in sight, and is dead. */
  overtaken = null;
  isSent = false;
  #unsureUntil = 0; // until then a pick sends nothing, and the whole move is offered instead

  /** @param {Table} table */
  picker(table) {
    return new Picker(table.moves, table.scene, this.picks);
  }

  /**
   * @param {Table} before
   * @param {Table} after
   * @returns {boolean} whether a half-made move was overtaken
   */
  follow(before, after) {
    const isSameQuestion = before.prompt === after.prompt;
    const isOvertaken =
      this.picks.length > 0 &&
      (!isSameQuestion ||
        common(before) !== common(after) ||
        this.picker(after).picks.length < this.picks.length);
    if (isOvertaken) {
      [this.overtaken, this.picks, this.#unsureUntil] = [this.picker(before), [], Infinity];
    } else if (isSameQuestion && before.moves.length && offered(before) !== offered(after)) {
      this.#unsureUntil = Math.max(this.#unsureUntil, performance.now() + REACTION);
    }
    if (!after.moves.length) this.drop();
    if (!isSameQuestion) this.isSent = false;
    return isOvertaken;
  }

  /**
   * @param {Table} table
   * @param {Pick} pick
   * @returns {Move | null} the move, if this pick completes it
   */
  add(table, pick) {
    const picker = this.picker(table);
    if (!picker.add(pick)) return null;
    const isUnsure = performance.now() < this.#unsureUntil;
    this.drop();
    this.picks = picker.picks;
    return isUnsure ? null : picker.decided;
  }

  /**
   * A second click on what was picked puts it back, and a click on another first word starts from that.
   * @param {Table} table
   * @param {Pick} pick
   */
  reconsider(table, pick) {
    const fresh = new Picker(table.moves, table.scene, []);
    if (this.picker(table).holds(pick)) this.drop();
    else if (fresh.add(pick)) this.picks = fresh.picks;
  }

  drop() {
    [this.picks, this.overtaken, this.#unsureUntil] = [[], null, 0];
  }
}
