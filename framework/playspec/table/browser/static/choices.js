// @ts-check
// The bar's buttons: a row for each action, with the options for its next word.

import { html, spaced } from "./dom.js";
import { Keys } from "./keys.js";
import { worded } from "./lines.js";
import { picture } from "./pictures.js";
import { chip, rings } from "./pieces.js";

/** @import { SeatedChair } from "./chair.js" */
/** @import { Looks } from "./looks.js" */
/** @import { Pick } from "./move-in-hand.js" */
/** @import { Picker } from "./picker.js" */
/** @import { Previews } from "./previews.js" */
/** @import { Move, Word } from "./protocol" */
/** @typedef {{ send(move: Move): void, pick(pick: Pick): void, cancel(): void }} Handlers */
/** @typedef {{ move: Move, filled: Set<number>, next: number[] }} Candidate */
/** @typedef {Handlers & { looks: Looks, previews: Previews, question: string, keyOf(choice: string): string | undefined }} Context */

const MOST_BUTTONS = 8; // for options that are lit on a board anyway
const MOST_CAPTIONED = 4;
const MOST_EFFECTS = 6;
const keys = new Keys();

/**
 * @param {Looks} looks
 * @param {Word} word
 */
function wordOf(looks, word, isCaptioned = false) {
  const look = looks.of(word.item);
  if (word.picture) return [picture(looks, /** @type {any} */ (word.picture), undefined), " ", word.text];
  if (!look) return spaced(word.text);
  const mark = word.mark && html("small", {}, ` ${spaced(word.mark)}`);
  return [
    look.stripes.length > 0 && rings(look, looks),
    chip(look),
    word.position && ` #${word.position}`,
    mark,
    isCaptioned && !look.has_namesake && look.caption && html("small", {}, ` ${look.caption}`),
  ];
}

/**
 * @param {Looks} looks
 * @param {Word} word
 */
function hinted(looks, word) {
  return [!word.item && html("small", {}, `${spaced(word.argument)} `), wordOf(looks, word, !word.space)];
}

/**
 * @param {Context} context
 * @param {string} choice
 */
function keyed({ keyOf }, choice) {
  const key = keyOf(choice);
  return { "aria-keyshortcuts": key, "data-key": key !== choice && key };
}

/**
 * What these moves of one action all do. If that is left to chance or to a later move, its text must say.
 * @param {Context} context
 * @param {Move[]} moves
 */
function effectsOf({ previews, question }, moves) {
  const [{ help }] = moves;
  const shared = previews.shared(moves);
  const isAlone = moves.length === 1 && previews.has(moves[0]);
  const isUntold =
    !shared.length && (isAlone || previews.isOpenEnded(moves[0])) && !help.startsWith(question.slice(0, 20));
  return isUntold && help ? [help] : shared;
}

/**
 * @param {Context} context
 * @param {string[]} effects
 */
function noted({ looks }, effects) {
  const isShared = effects.some((each) => looks.of(`Player:${each.split(" ")[0]}`));
  const owned = effects.map((each) => (isShared && /^[+-]\d/.test(each) ? `you ${each}` : each));
  const told = owned.slice(0, MOST_EFFECTS).join(", ") + (effects.length > MOST_EFFECTS ? "…" : "");
  return effects.length > 0 && html("small", { class: "effects" }, worded(looks, told));
}

/**
 * @param {Context} context
 * @param {Move} move
 */
function wholeMove(context, move, isOffered = true) {
  const attributes = {
    ...keyed(context, move.name),
    class: move.name !== "pass" && "primary",
    disabled: !isOffered,
    "data-move": move.text,
    "data-tip": move.help || undefined,
    onclick: () => context.send(move),
  };
  const words = move.words.map((word) => [" ", hinted(context.looks, word)]);
  return html(
    "button",
    attributes,
    context.looks.verb(move.name),
    words,
    noted(context, effectsOf(context, [move])),
  );
}

/**
 * The options for the next word, each once. Numbers go in order.
 * @param {Candidate[]} group
 */
function nextWords(group) {
  const all = group.flatMap(({ move, next }) => next.map((index) => move.words[index]));
  const words = [...new Map(all.map((word) => [word.text, word])).values()];
  return words.sort((a, b) => (a.item || b.item ? 0 : Number(a.text) - Number(b.text)));
}

/**
 * @param {Context} context
 * @param {Candidate[]} group The moves of one action that are still possible.
 * @param {boolean} isAmongOthers
 */
function row(context, group, isAmongOthers) {
  const { looks, pick } = context;
  const whole = group.filter(({ next }) => !next.length).map(({ move }) => wholeMove(context, move));
  const asking = group.find(({ next }) => next.length);
  if (!asking) return html("div", { class: "action" }, whole);

  const { name, help } = asking.move;
  const words = nextWords(group);
  const argument = spaced(words[0].argument);
  const settled = asking.move.words.filter((_, index) => asking.filled.has(index) || index < asking.next[0]);
  const isOnBoard = words.length > MOST_BUTTONS && words.every((word) => word.space);
  const verb = { class: "verb", "data-tip": help || undefined };
  const chooser = {
    ...verb,
    ...(isAmongOthers && keyed(context, name)),
    "data-verb": name,
    onclick: () => pick({ action: name }),
  };

  const isTold =
    context.question.includes(help.slice(0, 20)) ||
    effectsOf(
      context,
      group.map(({ move }) => move),
    ).includes(help);
  const common = context.previews.shared(group.map(({ move }) => move));

  /** @param {Word} word */
  function button(word) {
    const led = group.filter(({ move, next }) => next.some((index) => move.words[index].text === word.text));
    const own = context.previews.shared(led.map(({ move }) => move)).filter((each) => !common.includes(each));
    const attributes = {
      ...keyed(context, word.text),
      "data-word": word.text,
      "data-action": name,
      "data-tip": word.item ? looks.about(looks.of(word.item)) : undefined,
      onclick: () => pick({ action: name, argument: word.argument, text: word.text }),
    };
    return html(
      "button",
      attributes,
      wordOf(looks, word, words.length <= MOST_CAPTIONED),
      noted(context, own),
    );
  }

  return html(
    "div",
    { class: "action", role: "group", "aria-label": spaced(name) },
    isAmongOthers ? html("button", chooser, looks.verb(name)) : html("b", verb, looks.verb(name)),
    settled.map((word) => html("span", {}, hinted(looks, word))),
    !whole.length &&
      noted(
        context,
        effectsOf(
          context,
          group.map(({ move }) => move),
        ),
      ),
    (isOnBoard || !words[0].item || (looks.verb(name) === spaced(name) && !name.endsWith(argument))) &&
      html("small", {}, isOnBoard ? "click a lit space" : `${argument}:`),
    !isOnBoard && words.map(button),
    whole,
    // A lit space has no room to say what comes of it later.
    isOnBoard && !isTold && html("small", { class: "help" }, help),
  );
}

/**
 * The fallback: every move, as its text. It is filled when opened, as there can be thousands.
 * @param {Move[]} moves
 * @param {Handlers["send"]} send
 */
function list(moves, send) {
  const heading = html("option", { value: "" }, `${moves.length} moves`);
  const select = html("select", { id: "list", "aria-label": "All moves" }, heading);
  const button = html("button", { hidden: true, onclick: () => send(moves[select.value]) }, "Make it");
  const options = () => moves.map((move, value) => html("option", { value }, move.text));
  const fill = () => select.length > 1 || select.append(...options());
  for (const event of ["focus", "pointerdown"]) select.addEventListener(event, fill);
  select.addEventListener("change", () => button.toggleAttribute("hidden", !select.value));
  return html("div", { class: "action list" }, select, button);
}

/**
 * Against a clock, each move of one word has a place of its own, also while it is not offered.
 * @param {SeatedChair} chair
 * @param {Picker | null} picker Null if the seat cannot move now.
 * @param {Handlers} handlers
 */
export function choices({ table, looks, hand, steady, previews }, picker, handlers) {
  const { is_timed: isTimed } = table.scene;
  const overtaken = picker && hand.overtaken;
  /** @type {Candidate[][]} */
  const all = [...((overtaken ?? picker)?.byAction?.values() ?? [])];
  const groups = all.filter(([{ move }]) => !isTimed || move.words.length);
  if (!isTimed) previews.want(groups.map((group) => group.map(({ move }) => move)));
  keys.show([...steady.keys(), ...groups.flatMap(nextWords).map((word) => word.text)]);

  /** @type {Context} */
  const live = {
    ...handlers,
    looks,
    previews,
    question: table.scene.question,
    keyOf: (choice) => (isTimed ? keys.of(choice) : undefined),
  };
  const dead = { ...live, send: handlers.cancel, pick: handlers.cancel };
  const offered = new Set(picker ? table.moves.map((move) => move.text) : []);
  const places = () => [...steady.values()].map((move) => wholeMove(live, move, offered.has(move.text)));
  const cancel = { id: "cancel", onclick: handlers.cancel };
  const rows = [
    groups.map((group) =>
      row(overtaken ? dead : live, group, groups.filter(([{ move }]) => move.words.length).length > 1),
    ),
    picker &&
      (overtaken || hand.picks.length > 0) &&
      html("button", cancel, overtaken ? "Start again" : "Cancel"),
  ];
  return [
    isTimed && html("div", { id: "steady", class: "action" }, places()),
    html("div", { id: "words", class: overtaken ? "overtaken" : previews.isDue && "due" }, rows),
    picker && !isTimed && table.moves.length > 1 && list(table.moves, handlers.send),
  ];
}
