// @ts-check
// Several seats in one page: which is shown, and the curtain that keeps one's secrets from the next.

import { html, put } from "./dom.js";
import { part } from "./elements.js";
import { named } from "./panels.js";

/** @import { SeatedChair } from "./chair.js" */

export class SharedScreen {
  #at = 0;
  #isCurtained = false;
  /** @type {boolean | null} Null until the person at the screen has said. */
  #follows = null;
  #followed = ""; // the position at which the turn was last followed

  /** @param {() => void} draw */
  constructor(draw) {
    this.draw = draw;
  }

  /** The index of the chair that is shown. */
  get at() {
    return this.#at;
  }

  /** @param {SeatedChair[]} chairs */
  #isFollowing([{ rules }]) {
    return this.#follows ?? (!rules.has_secrets || rules.may_save);
  }

  /**
   * The chair to pass the screen to: none while the one that is shown has a move.
   * @param {SeatedChair[]} chairs
   */
  #next(chairs) {
    const inTurn = [...chairs.slice(this.#at), ...chairs.slice(0, this.#at)];
    const next = inTurn.find(({ table }) => table.moves.length);
    return next === inTurn[0] ? undefined : next;
  }

  /**
   * Each chair hears of a move by itself, so this waits until all have.
   * @param {SeatedChair[]} chairs
   */
  follow(chairs) {
    const position = chairs.map(({ table }) => `${table.made} ${table.prompt}`).join();
    const isSettled =
      new Set(chairs.map(({ table }) => `${table.made} ${table.prompt?.split(".")[0]}`)).size === 1;
    if (!isSettled || position === this.#followed || !this.#isFollowing(chairs)) return;
    this.#followed = position;
    const next = this.#next(chairs);
    if (next) this.#at = chairs.indexOf(next);
  }

  /**
   * @param {SeatedChair[]} chairs
   * @param {SeatedChair} chair
   */
  #show(chairs, chair) {
    this.#at = chairs.indexOf(chair);
    this.#isCurtained = chair.rules.has_secrets && !this.#isFollowing(chairs);
    this.draw();
  }

  /** @param {SeatedChair[]} chairs */
  passButton(chairs) {
    const next = this.#next(chairs);
    if (!next) return null;
    const onclick = () => this.#show(chairs, next);
    return html(
      "button",
      { class: "primary", onclick },
      `Pass the screen to ${next.nameOf(next.table.scene.seat ?? 0)}`,
    );
  }

  /** @param {SeatedChair[]} chairs */
  drawTabs(chairs) {
    const shown = chairs[this.#at];
    /** @param {SeatedChair} chair */
    const tab = (chair) =>
      html(
        "button",
        {
          "aria-pressed": String(chair === shown),
          onclick: () => chair === shown || this.#show(chairs, chair),
        },
        chair.table.moves.length > 0 && "▶ ",
        chair.table.scene.seat === null ? "Spectator" : named(chair.looks, [chair.table.scene.seat]),
      );
    const onchange = () => {
      [this.#follows, this.#followed] = [!this.#isFollowing(chairs), ""];
      this.draw();
    };
    const box = html("input", { type: "checkbox", checked: this.#isFollowing(chairs), onchange });
    put(part("tabs"), chairs.length > 1 && [chairs.map(tab), html("label", {}, box, " Follow the turn")]);

    const onclick = () => {
      this.#isCurtained = false;
      this.draw();
    };
    const lift = html(
      "button",
      { class: "primary", onclick },
      `I am ${shown.nameOf(shown.table.scene.seat ?? 0)}`,
    );
    put(part("curtain"), this.#isCurtained && [html("p", {}, "Everyone else, look away."), lift]);
    document.body.classList.toggle("curtained", this.#isCurtained);
  }
}
