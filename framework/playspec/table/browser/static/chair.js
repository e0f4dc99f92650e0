// @ts-check
// One link's place at the table: what the server last told it, and what it asks of the server.

import { moveWorded } from "./lines.js";
import { Looks } from "./looks.js";
import { MoveInHand } from "./move-in-hand.js";
import { spacesIn } from "./picker.js";
import { Previews } from "./previews.js";
import { Socket } from "./socket.js";

/** @import { Line, Message, Move, Past, Rules, Scene, Table } from "./protocol" */
/** @import { Status } from "./socket.js" */
/** @typedef {{ draw(): void, say(text: string | unknown[]): void }} Page */
/** @typedef {Chair & { rules: Rules, table: Table, looks: Looks }} SeatedChair */

const GLIMPSE = 1200; // ms

/**
 * The ids of the spaces that hold something else. Their positions change as a board grows.
 * @param {Scene} before
 * @param {Scene} after
 * @returns {Set<string>}
 */
function differences(before, after) {
  /** @typedef {{ id: string, entries: object[], markers: object[], edges: string[] }} Space */
  /** @param {Space | undefined} space */
  const held = (space) => JSON.stringify([space?.entries ?? [], space?.markers ?? [], space?.edges ?? []]);
  /** @type {[Space[], Space[]]} */
  const [was, now] = [spacesIn(before), spacesIn(after)];
  const old = new Map(was.map((space) => [space.id, space]));
  return new Set(now.filter((space) => held(old.get(space.id)) !== held(space)).map((space) => space.id));
}

export class Chair {
  /** @type {Rules | null} */
  rules = null;
  /** @type {Table | null} */
  table = null;
  /** @type {Looks | null} */
  looks = null;
  /** @type {Past | null} A position of the replay, while one is shown. */
  past = null;
  /** @type {number | null} The move that the replay is wanted at. */
  wanted = null;
  /** @type {Line[]} It only grows, until another list takes its place. */
  log = [];
  /** @type {Set<string>} */
  changed = new Set();
  /** @type {Status | "connecting"} */
  status = "connecting";
  /** @type {Map<string, Move>} The moves of one word that have a place in the bar. It only grows. */
  steady = new Map();
  /** @type {Scene | null} The table as it was within the last move, while that is shown. */
  glimpse = null;
  previews = new Previews(
    (moves) => this.socket.send({ type: "preview", moves }),
    () => this.page.draw(),
  );
  hand = new MoveInHand();
  heardAt = 0;
  #isReady = false;
  #isLooking = false;

  /**
   * @param {string} key
   * @param {Page} page
   */
  constructor(key, page) {
    this.key = key;
    this.page = page;
    this.socket = new Socket(key, {
      onStatus: (status) => this.#hearStatus(status),
      onMessage: (message) => this.#hear(message),
    });
  }

  /** @returns {this is SeatedChair} */
  isSeated() {
    return Boolean(this.rules && this.table && this.looks);
  }

  /** The ms until the clock goes on. */
  get countIn() {
    return Math.max(0, (this.table?.clock?.count_in ?? 0) - (performance.now() - this.heardAt));
  }

  get mayMove() {
    const { table } = this;
    if (!table || this.status !== "open" || this.past) return false;
    return table.moves.length > 0 && !table.unready.length && !this.countIn;
  }

  /** @param {number} seat */
  nameOf(seat) {
    return String(this.looks?.player(seat).label);
  }

  /** @param {object} message */
  ask(message) {
    this.page.say("");
    return this.socket.send(message);
  }

  /** @param {Move} move */
  send(move) {
    if (!this.table || this.hand.isSent || !this.mayMove) return;
    const { prompt, made } = this.table;
    this.hand.drop();
    this.hand.isSent = this.ask({ type: "move", text: move.text, prompt, after: made });
  }

  /** @param {boolean} isReady */
  setReady(isReady) {
    this.#isReady = isReady;
    this.ask({ type: "ready", is_ready: isReady });
  }

  /** @param {number} after */
  stepTo(after) {
    if (!this.table) return;
    this.wanted = after < this.table.made ? Math.max(0, after) : null;
    if (this.wanted === null) this.past = null;
    else this.#isLooking ||= this.socket.send({ type: "look", after: this.wanted });
    this.page.draw();
  }

  /** @param {Status} status */
  #hearStatus(status) {
    if (status === "open" && this.status === "lost" && this.#isReady) this.setReady(true);
    if (status === "lost") {
      [this.hand.isSent, this.#isLooking] = [false, false];
      this.previews.clear();
    }
    this.status = status;
    this.page.draw();
  }

  /** @param {Message} message */
  #hear(message) {
    switch (message.type) {
      case "rules":
        if (this.rules && message.release !== this.rules.release) location.reload(); // an upgrade
        [this.rules, this.table, this.past, this.wanted] = [message, null, null, null];
        this.hand = new MoveInHand();
        this.steady = new Map(message.reflex_moves.map((move) => [move.text, move]));
        return this.page.say(""); // what kept the page out is over
      case "table":
        this.#hearTable(message);
        break;
      case "past":
        this.#hearPast(message);
        break;
      case "refused":
        [this.hand.isSent, this.#isLooking] = [false, false];
        this.page.say(message.code === "beaten" ? this.#whoWasFirst(this.log) : message.message);
        break;
      case "previews":
        if (message.prompt !== this.table?.prompt || message.made !== this.table.made) return;
        this.previews.hear(message.moves);
        if (this.previews.isDue) return;
        break;
      case "hint":
        return message.prompt === this.table?.prompt && this.looks
          ? this.page.say(["Try: ", moveWorded(this.looks, message.move)])
          : undefined;
      case "saved":
        return this.page.say(`Saved as ${message.file}`);
      case "seated":
        return location.replace(`#${message.key}`);
      default:
        return;
    }
    this.page.draw();
  }

  /** @param {Table} table */
  #hearTable(table) {
    const before = this.table;
    const { seat } = table.scene;
    if (JSON.stringify(before?.seats) !== JSON.stringify(table.seats)) {
      this.looks = this.rules && new Looks(this.rules, table.seats, this.key);
    }
    if (!table.log_since) [this.log, this.past, this.wanted] = [[], null, null];
    for (let at = 0; at <= table.log.length; at++) {
      this.log.push(...table.story.filter((line) => line.follows === at), ...table.log.slice(at, at + 1));
    }
    if (table.glimpse) this.#linger(table);
    if (before?.made !== table.made || before.prompt !== table.prompt) this.previews.clear();
    [this.table, this.heardAt] = [table, performance.now()];
    for (const move of table.moves) if (!move.words.length) this.steady.set(move.text, move);
    if (!before) {
      const named =
        this.log
          .findLast((line) => line.about === "move")
          ?.text.split(" ")
          .slice(2) ?? [];
      /** @type {{ id: string, name: string }[]} */
      const spaces = spacesIn(table.scene);
      this.changed = new Set(spaces.filter(({ name }) => named.includes(name)).map(({ id }) => id));
      return;
    }
    if (this.hand.follow(before, table)) this.page.say(this.#whoWasFirst(table.log));
    if (table.made !== before.made) this.changed = differences(before.scene, table.scene);
    // It was paused from another of its pages.
    const isNewlyUnready = seat !== null && table.unready.includes(seat) && !before.unready.includes(seat);
    if (isNewlyUnready && table.log_since && table.seats[seat].is_here) this.#isReady = false;
  }

  /**
   * Against a clock only a mistake is worth the time.
   * @param {Table} table
   */
  #linger({ scene, glimpse, log }) {
    if (scene.is_timed && !log.some((line) => line.about === "mistake")) return;
    const shown = { ...scene, ...glimpse };
    this.glimpse = shown;
    setTimeout(() => {
      if (this.glimpse !== shown) return;
      this.glimpse = null;
      this.page.draw();
    }, GLIMPSE);
  }

  /** @param {Past} past */
  #hearPast(past) {
    this.#isLooking = false;
    if (!this.table || this.wanted === null) return;
    this.changed = differences((this.past ?? this.table).scene, past.scene);
    this.past = past;
    if (this.wanted !== past.after) this.stepTo(this.wanted);
  }

  /** @param {Line[]} lines */
  #whoWasFirst(lines) {
    const last = lines.findLast(({ about }) => about === "move" || about === "timeout");
    const mover = last?.text.match(/^p(\d+) /)?.[1];
    const cause = mover
      ? `${this.nameOf(Number(mover) - 1)} was first`
      : last
        ? "Time ran out"
        : "The table changed";
    return `${cause}, so your move was not made.`;
  }
}
