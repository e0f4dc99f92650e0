// @ts-check
// What the people at a table settle among themselves: seats, undos, resigning and a rematch.

import { html, put } from "./dom.js";
import { part } from "./elements.js";
import { linkRow, linkTo } from "./links.js";
import { named } from "./panels.js";

/** @import { SeatedChair } from "./chair.js" */
/** @import { Seat } from "./protocol" */

/** @param {number} count */
export const moves = (count) => (count === 1 ? "1 move" : `${count} moves`);

/**
 * @param {SeatedChair} chair
 * @param {string} label
 * @param {object} message
 * @param {boolean} isPrimary
 */
export function asking(chair, label, message, isPrimary = false) {
  return html("button", { class: isPrimary && "primary", onclick: () => chair.ask(message) }, label);
}

/** @param {unknown[]} parts */
const request = (...parts) => html("div", { class: "action" }, parts);

/**
 * A few words on who is playing a seat, if that is not simply its person.
 * @param {Seat} seat
 */
export function standing(seat) {
  if (seat.has_resigned) return "resigned";
  if (seat.has_stand_in) return "a bot is playing";
  if (seat.is_open) return "open seat";
  return seat.is_here ? "" : "away";
}

/**
 * @param {SeatedChair} chair
 * @param {number} seat
 */
function mayHandOver({ table, rules }, seat) {
  const { bot, has_stand_in: hasStandIn, is_here: isHere } = table.seats[seat];
  const isOthers = !isHere && (rules.role === "player" || rules.role === "owner");
  return !table.is_over && !bot && !hasStandIn && (seat === table.scene.seat || isOthers);
}

/** @param {SeatedChair} chair */
function undoRequest(chair) {
  const { undo, undo_answer: answer, scene } = chair.table;
  if (answer && answer.refused_by !== answer.seat) {
    const asker = named(chair.looks, [answer.seat]);
    if (answer.refused_by === null) return request(asker, "took back a move.");
    return request(named(chair.looks, [answer.refused_by]), "refused the undo.");
  }
  if (!undo) return null;
  const [yes, no] = [true, false].map((agrees) => ({ type: "consent", agrees }));
  const isAsked = undo.waiting_for.some((seat) => seat === scene.seat);
  return request(
    named(chair.looks, [undo.seat]),
    `asks to take back ${moves(undo.moves)}.`,
    isAsked
      ? [asking(chair, "Allow", yes, true), asking(chair, "Refuse", no)]
      : [" Waiting for", named(chair.looks, undo.waiting_for)],
    scene.seat === undo.seat && asking(chair, "Withdraw", no),
  );
}

/**
 * What holds the table up, and what can be done about it. It lies in the bar, so always in sight.
 * @param {SeatedChair} chair
 */
export function requests(chair) {
  const { table, looks } = chair;
  const own = table.seats[table.scene.seat ?? -1];
  const awaited = new Set([...table.scene.actors, ...table.unready, ...(table.undo?.waiting_for ?? [])]);
  const absent = [...awaited].filter((seat) => seat !== table.scene.seat && mayHandOver(chair, seat));
  return [
    undoRequest(chair),
    own?.has_stand_in &&
      !own.has_resigned &&
      !table.is_over &&
      request("A bot is playing for you.", asking(chair, "Take my seat back", { type: "take_back" }, true)),
    absent.map((seat) =>
      request(
        named(looks, [seat]),
        table.seats[seat].is_open ? "has not been taken yet." : "is away.",
        asking(chair, "Let a bot play", { type: "hand_over", seat }),
      ),
    ),
  ];
}

/** @param {SeatedChair} chair */
export function drawSeats(chair) {
  const { table, looks } = chair;
  const own = table.seats[table.scene.seat ?? -1];
  const resign = () =>
    confirm("Resign from this game? That cannot be taken back.") && chair.ask({ type: "resign" });
  put(
    part("seat-list"),
    table.seats.map((seat, at) =>
      request(
        named(looks, [at]),
        html("small", {}, standing(seat)),
        mayHandOver(chair, at) && asking(chair, "Give to a bot", { type: "hand_over", seat: at }),
        seat === own && !own.has_resigned && !table.is_over && html("button", { onclick: resign }, "Resign"),
      ),
    ),
    table.invitation && linkRow("Invitation", [table.invitation]),
  );
}

/** @type {boolean} Whether this page asked for the rematch, and so goes on to it unasked. */
let isAwaitingRematch = false;

/**
 * @param {SeatedChair} chair
 * @param {SeatedChair[]} chairs All of this page's.
 */
export function rematch(chair, chairs) {
  const keys = chairs.flatMap(({ table }) => table.rematch ?? []);
  const { series } = chair.table;
  const sequel = series ? (series.verdict ? "Another series" : "Next game") : "";
  if (keys.length === chairs.length) {
    if (isAwaitingRematch) location.assign(linkTo(keys));
    return html("a", { class: "button primary", href: linkTo(keys) }, sequel || "Join the rematch");
  }
  function onclick() {
    isAwaitingRematch = chair.ask({ type: "rematch" });
  }
  return (
    ["player", "owner"].includes(chair.rules.role) &&
    html("button", { class: "primary", onclick }, sequel || "Rematch")
  );
}
