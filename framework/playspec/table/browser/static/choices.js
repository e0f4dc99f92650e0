// The bar's buttons: a row for each action, with the options for its next word.

import { html, spaced } from "./dom.js";
import { chip } from "./pieces.js";
import { picture } from "./pictures.js";

const MOST_BUTTONS = 14; // for options that are lit on a board anyway

function wordOf(drawing, word) {
  const look = drawing.looks.of(word.item);
  if (word.picture) return [picture(drawing.looks, word.picture), " ", word.text];
  return look ? [chip(look), word.position && ` #${word.position}`, word.mark && html("small", {}, ` ${spaced(word.mark)}`)] : spaced(word.text);
}

const hinted = (drawing, word) => [!word.item && html("small", {}, `${spaced(word.argument)} `), wordOf(drawing, word)];

function row(drawing, name, group, { pick, send }) {
  const [{ move: sample }] = group, options = new Map();
  for (const { move, next } of group) for (const index of next) options.set(move.words[index].text, move.words[index]);
  const words = [...options.values()], [first] = words;
  const whole = group.filter(({ next }) => !next.length).map(({ move }) =>
    html("button", { class: "primary", "data-move": move.text, "data-tip": move.help || undefined, onclick: () => send(move) },
      spaced(name), move.words.map((word) => [" ", hinted(drawing, word)])));
  if (!first) return html("div", { class: "action" }, whole);

  const asking = group.find(({ next }) => next.length);
  const settled = asking.move.words.filter((_, index) => asking.filled.has(index) || (index < asking.next[0]));
  const isOnBoard = words.length > MOST_BUTTONS && words.every((word) => word.space);
  const isAmongOthers = drawing.picker.byAction.size > 1;
  const title = { class: "verb", "data-tip": sample.help || undefined };
  const button = (word) => {
    const choice = { action: name, argument: word.argument, text: word.text };
    const tip = word.item ? drawing.looks.about(drawing.looks.of(word.item)) : undefined;
    return html("button", { "data-word": word.text, "data-action": name, "data-tip": tip, onclick: () => pick(choice) }, wordOf(drawing, word));
  };
  return html("div", { class: "action", role: "group", "aria-label": spaced(name) },
    isAmongOthers ? html("button", { ...title, onclick: () => pick({ action: name }) }, spaced(name)) : html("b", title, spaced(name)),
    settled.map((word) => html("span", {}, hinted(drawing, word))),
    html("small", {}, isOnBoard ? `click a lit ${spaced(first.argument)}` : `${spaced(first.argument)}:`),
    !isOnBoard && words.sort(inOrder).map(button),
    whole);
}

const inOrder = (a, b) => (a.item || b.item ? 0 : a.text - b.text);

// The fallback: every move, as its text. It is filled when opened, as there can be thousands.
function list(moves, send) {
  const select = html("select", { id: "list", "aria-label": "All moves" }, html("option", { value: "" }, `${moves.length} moves`));
  const button = html("button", { hidden: true, onclick: () => send(moves[select.value]) }, "Make it");
  const fill = () => select.length > 1 || select.append(...moves.map((move, value) => html("option", { value }, move.text)));
  for (const event of ["focus", "pointerdown"]) select.addEventListener(event, fill);
  select.addEventListener("change", () => (button.hidden = !select.value));
  return html("div", { class: "action list" }, select, button);
}

export function choices(drawing, moves, handlers) {
  const { picker } = drawing;
  return [
    [...picker.byAction].map(([name, group]) => row(drawing, name, group, handlers)),
    picker.picks.length > 0 && html("button", { id: "cancel", onclick: handlers.cancel }, "Cancel"),
    moves.length > 1 && list(moves, handlers.send),
  ];
}
