// @ts-check
// Taking a seat by a table's invitation. Only this browser ever has that seat's link.

import { html, put } from "./dom.js";
import { part } from "./elements.js";
import { linkTo } from "./links.js";

/** @import { SeatedChair } from "./chair.js" */
/** @typedef {{ seat: number, key: string }} Claim */

/** @param {string} invitation */
const storedAs = (invitation) => `playspec-seats-${invitation}`;

/**
 * @param {string} invitation
 * @returns {Claim[]}
 */
function claimsOn(invitation) {
  try {
    return JSON.parse(localStorage.getItem(storedAs(invitation)) ?? "[]");
  } catch {
    return [];
  }
}

function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(18));
  return btoa(String.fromCharCode(...bytes))
    .replaceAll("+", "-")
    .replaceAll("/", "_");
}

/**
 * The key is stored before it is sent, so that a lost reply loses no seat.
 * @param {SeatedChair} chair
 * @param {number} seat
 * @param {string} name
 */
function sit(chair, seat, name) {
  const claims = claimsOn(chair.key);
  const key = claims.find((claim) => claim.seat === seat)?.key ?? newKey();
  try {
    const others = claims.filter((claim) => claim.seat !== seat);
    localStorage.setItem(storedAs(chair.key), JSON.stringify([...others, { seat, key }]));
  } catch {
    // The seat's link will still be in the address bar.
  }
  chair.ask({ type: "sit", seat, name, key });
}

/** @param {SeatedChair} chair */
export function drawInvitation(chair) {
  const { seats, is_over: isOver } = chair.table;
  const isInvited = chair.rules.role === "invitation";
  const open = [...seats.keys()].filter((seat) => isInvited && !isOver && seats[seat].is_open);
  const own = claimsOn(chair.key).filter(({ seat }) => !seats[seat].is_open);
  const name = /** @type {HTMLInputElement} */ (part("guest"));
  part("invitation").hidden = !isInvited;
  part("guest-label").hidden = !open.length;

  /** @param {number} seat */
  const take = (seat) =>
    html(
      "button",
      { class: "primary", onclick: () => sit(chair, seat, name.value) },
      `Take seat ${seat + 1}`,
    );
  /** @param {Claim} claim */
  const back = ({ seat, key }) =>
    html("a", { class: "button primary", href: linkTo([key]) }, `Go back to ${chair.nameOf(seat)}'s seat`);
  put(
    part("vacancies"),
    own.map(back),
    open.map(take),
    !open.length && !own.length && "There is no seat left, so you are watching.",
  );
}
