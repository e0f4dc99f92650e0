// How items read and look. Whatever has a colour also has a symbol or a name.

import { spaced } from "./dom.js";

const PLAIN = "#fffdf7";

function channels(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
}

export function inkOn(colour) {
  const [red, green, blue] = channels(colour ?? PLAIN);
  return 0.299 * red + 0.587 * green + 0.114 * blue > 120 ? "#14160f" : "#ffffff";
}

export function tint(colour, strength) {
  const paper = channels(PLAIN);
  return `rgb(${channels(colour ?? PLAIN).map((value, at) => Math.round(paper[at] + (value - paper[at]) * strength))})`;
}

export const isFaded = ({ entries }) => entries.some((entry) => entry.display === "faded" && entry.value);

export const isBack = (look) => look.name === "?";

// Wide letters count twice.
export const lengthOf = (text) => [...text].reduce((sum, letter) => sum + (letter.codePointAt(0) > 0x2190 ? 1.6 : 1), 0);

// `p1 king` is "Ann's king". A lone letter is no noun, so `p1a` is "Ann's fighter", or "Ann's fighter a" if she has more.
function ownedLabel({ kind, label }, player, name, items) {
  const rest = label.slice(player.length).replace(/^('s)?[ -]*/, "");
  if (rest.length > 1) return `${name}'s ${rest}`;
  const own = Object.values(items).filter((each) => each.kind === kind && new RegExp(`^${player}\\D`).test(each.label));
  return `${name}'s ${spaced(kind).replace(/\B[A-Z]/g, " $&").toLowerCase()}${own.length > 1 ? ` ${rest}` : ""}`;
}

export class Looks {
  constructor({ items, backdrops, phrases }, seats, key) {
    [this.key, this.backdrops] = [key, backdrops];
    this.phrases = new Map(Object.entries(phrases));
    this.items = { ...items };
    seats.forEach(({ name, bot }, seat) => {
      const player = `p${seat + 1}`, label = name || (bot && `${player} (${bot})`);
      // A player's name also goes on any piece that is called after the seat.
      for (const [id, look] of Object.entries(items)) {
        if (label && (look.label === player || id === `Player:${player}`)) this.items[id] = { ...look, label };
        else if (name && new RegExp(`^${player}\\D`).test(look.label)) this.items[id] = { ...look, label: ownedLabel(look, player, name, items), brief: look.label };
      }
    });
  }

  of(id) {
    return this.items[id];
  }

  verb(name) {
    return this.phrases.get(name)?.verb ?? spaced(name);
  }

  // The address of an item's picture or, given only a kind, of that board's backdrop.
  art({ kind, name = "", has_art = this.backdrops.includes(kind) }) {
    return has_art && `api/art/${this.key}?${new URLSearchParams({ of: `${kind}:${name}` })}`;
  }

  // Its position among all the items, in the order declared.
  rank(id) {
    this.ranks ??= new Map(Object.keys(this.items).map((each, at) => [each, at]));
    return this.ranks.get(id);
  }

  player(seat) {
    return this.items[`Player:p${seat + 1}`];
  }

  // With no icon, as much of the label as tells it from the others of its kind.
  symbol(look) {
    if (look.icon) return look.icon;
    const rivals = Object.values(this.items).filter((each) => each.kind === look.kind && each.label !== look.label);
    const letters = [...look.label];
    let size = letters.length <= 3 ? letters.length : 1;
    while (size < letters.length && rivals.some((each) => each.label.startsWith(letters.slice(0, size).join("")))) size++;
    return size > 3 ? (look.brief ?? look.label) : letters.slice(0, size).join("");
  }

  about(look) {
    if (isBack(look)) return `An unseen ${look.kind}`;
    return [[look.label, look.caption].filter(Boolean).join(" · "), look.text].filter(Boolean).join("\n");
  }

  // An entry in words, for a tip or a screen reader.
  told(entry) {
    const pieces = counted(entry.pieces).map(([id, count]) => {
      const look = this.of(id), caption = entry.pieces.length === 1 && look.caption ? ` (${look.caption})` : "";
      return `${count > 1 ? `${count} × ` : ""}${look.label}${caption}`;
    });
    if (entry.form === "flag" && !entry.is_concealed) return entry.label;
    return `${entry.label}: ${pieces.join(", ") || this.value(entry)}`;
  }

  value({ form, value, is_concealed }) {
    if (is_concealed) return "?";
    if (form === "flag") return value ? "yes" : "no";
    if (form === "tally") {
      const held = Object.entries(value).filter(([, each]) => each);
      return held.map(([id, each]) => this.of(id).label + (each === true ? "" : ` ${spaced(each)}`)).join(", ");
    }
    return form === "numbers" ? value.join(", ") : String(value ?? "none");
  }
}

export function counted(ids) {
  const counts = new Map();
  for (const id of ids) counts.set(id, (counts.get(id) ?? 0) + 1);
  return [...counts];
}
