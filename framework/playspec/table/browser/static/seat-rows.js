// @ts-check
// The lobby's row for each seat: who sits there, and with what deck.

import { html, put } from "./dom.js";
import { find, part } from "./elements.js";

/** @import { Details, Menu } from "./protocol" */

const INVITED = " "; // no bot has this name

/** @type {(value: string, text?: string) => HTMLElement} */
const option = (value, text = value) => html("option", { value }, text);

/** @param {Element} row */
function controlsOf(row) {
  const [who, reflex, deck] = ["bot", "reflex", "deck"].map((name) =>
    find(`[name=${name}]`, HTMLSelectElement, row),
  );
  const name = find("[name=name]", HTMLInputElement, row);
  return { who, reflex, deck, name, list: find("[name=list]", HTMLTextAreaElement, row) };
}

/**
 * @param {number} seat
 * @param {Menu} menu
 * @param {() => void} onchange
 */
function newRow(seat, menu, onchange) {
  const label = `Seat ${seat + 1}`;
  const sitters = [
    option("", "Person"),
    option(INVITED, "Invited friend"),
    menu.bots.map((bot) => option(bot, `Bot: ${bot}`)),
  ];
  const row = html(
    "div",
    { class: "seat-row" },
    html("b", {}, `p${seat + 1}`),
    html("select", { name: "bot", "aria-label": label, onchange }, sitters),
    html("input", { name: "name", "aria-label": `${label}: name`, placeholder: "Name", maxlength: 24 }),
    html(
      "select",
      { name: "reflex", "aria-label": `${label}: reflexes` },
      menu.reflexes.map((each) => option(each)),
    ),
    html("select", { name: "deck", "aria-label": `${label}: deck`, onchange }),
    html("textarea", {
      name: "list",
      "aria-label": `${label}: deck list`,
      placeholder: "3 Name\n2x Another Name",
      rows: 6,
    }),
  );
  const { who, reflex } = controlsOf(row);
  who.value = seat ? menu.bots[0] : "";
  reflex.value = "slow";
  return row;
}

/**
 * The seats take the game's lists in order. The empty choice is a list of one's own.
 * @param {Element} row
 * @param {number} seat
 * @param {string[]} decks
 */
function drawDeck(row, seat, decks) {
  const { deck, list } = controlsOf(row);
  const offered = JSON.stringify(decks);
  if (deck.dataset.offered !== offered) {
    put(
      deck,
      decks.map((name) => option(name, `Deck: ${name}`)),
      option("", "Paste a list…"),
    );
    deck.value = decks[seat % decks.length] ?? "";
    deck.dataset.offered = offered;
  }
  deck.hidden = !decks.length;
  list.hidden = !decks.length || Boolean(deck.value);
  list.required = !list.hidden;
}

/**
 * @param {number} count
 * @param {Menu} menu
 * @param {Details} details
 * @param {() => void} onChange
 */
export function drawSeatRows(count, menu, details, onChange) {
  const rows = part("seats");
  while (rows.children.length > count) rows.lastChild?.remove();
  while (rows.children.length < count) rows.append(newRow(rows.children.length, menu, onChange));
  for (const [seat, row] of [...rows.children].entries()) {
    const { who, name, reflex } = controlsOf(row);
    drawDeck(row, seat, details.decks);
    name.hidden = Boolean(who.value);
    reflex.hidden = !(who.value.trim() && details.is_timed);
  }
}

export function orderedSeats() {
  return [...part("seats").children].map(controlsOf).map(({ who, name, reflex, deck, list }) => ({
    bot: who.value.trim(),
    is_open: who.value === INVITED,
    name: who.value ? "" : name.value.trim(),
    reflex: reflex.value,
    deck: deck.hidden ? "" : deck.value || list.value,
  }));
}
