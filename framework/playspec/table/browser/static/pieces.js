// Hands, piles, rows and counters, as HTML that wraps to any width.
//
// `drawing` has the `looks`, and `target(pick, tip)`, which gives the attributes of what may be clicked.

import { html, spaced, svg } from "./dom.js";
import { counted, inkOn, isBack, isFaded, tint } from "./looks.js";
import { picture } from "./pictures.js";

const MOST_SPREAD = 16;

const coloured = (colour) => ({ "--colour": colour ?? "#b8b09a", "--tint": tint(colour, 0.3), "--on": inkOn(colour) });

// A letter is drawn as the token that it stands for on a board.
function withIcon({ icon, label, colour }) {
  const isLetter = /\p{L}/u.test(icon), isRepeated = isLetter ? icon === label : label.includes(icon);
  return [icon && !isRepeated && html("i", { "aria-hidden": "true", class: isLetter && "letter", style: coloured(colour) }, icon), label];
}

export function chip(look) {
  return html("span", { class: "chip", style: coloured(look.colour) },
    withIcon(look), look.has_namesake && look.caption && html("small", {}, ` ${look.caption}`));
}

export function rings(look, looks) {
  const step = 46 / look.stripes.length;
  return svg("svg", { viewBox: "-50 -50 100 100", class: "rings", "aria-hidden": "true" }, look.stripes.map((id, ring) => {
    const stripe = looks.of(id), radius = 48 - ring * step;
    const y = ring === look.stripes.length - 1 ? 0 : step / 2 - radius;
    return [svg("circle", { r: radius, fill: stripe.colour ?? "#fff" }),
      svg("text", { y, "font-size": step, fill: inkOn(stripe.colour) }, looks.symbol(stripe)),
      y < 0 && svg("text", { class: "ring-number", y: -y, "font-size": step * 0.8, fill: inkOn(stripe.colour) }, look.stripes.length - ring)];
  }));
}

function piece(drawing, id, entry, count = 1, copies = undefined, mark = "") {
  const look = drawing.looks.of(id);
  const attributes = { ...drawing.target({ item: id, entry: entry.id, copies }, drawing.looks.about(look)), style: coloured(look.colour), "data-piece": JSON.stringify([id, entry.id, count]) };
  const badge = [count > 1 && html("b", { class: "count" }, count), mark && html("em", { class: "mark" }, mark)];
  if (isBack(look)) return html("span", { ...attributes, class: "piece back" }, html("b", {}, count > 1 ? count : "?"));
  const art = look.has_art && html("img", { class: "art", src: drawing.looks.art(look), alt: "", onerror: ({ target }) => target.remove() });
  if (entry.display === "icons") return html("span", { ...attributes, class: `piece token ${look.kind === "Player" ? "pawn" : ""}` }, drawing.looks.symbol(look), art, badge);
  const hasText = entry.display === "cards" && look.text;
  const isCard = look.stripes.length || look.picture || (entry.form !== "item" && entry.form !== "list" && look.kind !== "Player");
  return html("span", { ...attributes, class: `piece ${isCard ? "card" : "tag"} ${hasText ? "wordy" : ""}` },
    art,
    look.stripes.length > 0 && rings(look, drawing.looks),
    look.picture && picture(drawing.looks, look.picture, look.colour),
    html("span", { class: "name" }, withIcon(look)),
    look.caption && isCard && html("small", {}, look.caption),
    hasText && html("span", { class: "text" }, look.text),
    badge);
}

function pieces(drawing, entry) {
  const ids = entry.pieces, isLit = (id) => drawing.picker?.allows({ item: id, entry: entry.id });
  if (entry.display === "top" || entry.display === "count") {
    // What may be picked is laid out, even from a stack.
    const lit = counted(ids).filter(([id]) => isLit(id));
    if (lit.length) return lit.map(([id, count]) => piece(drawing, id, entry, count));
    if (entry.display === "count") return html("b", { class: "piece stack", "data-tip": drawing.looks.told(entry) }, ids.length);
    return piece(drawing, ids[0], entry, ids.length, undefined, entry.marks?.[0]);
  }
  if (entry.marks) {
    return ids.map((id, at) => {
      const copy = ids.slice(0, at + 1).filter((each) => each === id).length;
      // Where twins are one option, a click on any of them picks it.
      const isToldApart = drawing.picker?.tellsApart({ item: id, entry: entry.id });
      return piece(drawing, id, entry, 1, isToldApart ? [copy, copy] : undefined, entry.marks[at]);
    });
  }
  const runs = [];
  for (const id of ids) {
    if (runs.at(-1)?.[0] === id && (isBack(drawing.looks.of(id)) || ids.length > MOST_SPREAD)) runs.at(-1)[1]++;
    else runs.push([id, 1]);
  }
  if (entry.form !== "pile") return (entry.form === "zone" ? counted(ids) : runs).map(([id, count]) => piece(drawing, id, entry, count));
  const met = new Map();
  return runs.map(([id, count]) => {
    const before = met.get(id) ?? 0;
    met.set(id, before + count);
    return piece(drawing, id, entry, count, isBack(drawing.looks.of(id)) ? undefined : [before + 1, before + count]);
  });
}

function tally(drawing, entry, isBrief = false) {
  // On a space there is no room for a player's name.
  const named = (look) => (isBrief && look.kind === "Player" ? html("span", { class: "piece token pawn", style: coloured(look.colour), "data-tip": look.label }, look.icon) : chip(look));
  return Object.entries(entry.value).filter(([, each]) => each).map(([id, each]) =>
    html("span", { class: "tallied" }, named(drawing.looks.of(id)), each !== true && html("b", {}, spaced(each))));
}

const isCounter = (entry) => !entry.pieces.length && !(entry.form === "tally" && entry.value);

function counter(drawing, entry) {
  return html("span", { class: "counter", "data-tip": entry.text || undefined },
    html("span", { class: "name" }, withIcon(entry)),
    entry.form !== "flag" || entry.is_concealed ? html("b", {}, drawing.looks.value(entry)) : html("b", {}, "✓"));
}

export function entries(drawing, all) {
  const shown = all.filter((entry) => !entry.is_blank || entry.form === "number");
  const counters = shown.filter(isCounter);
  return [
    counters.length > 0 && html("div", { class: "counters" }, counters.map((entry) => counter(drawing, entry))),
    shown.filter((entry) => !isCounter(entry)).map((entry) =>
      html("div", { class: "entry", role: "group", "aria-label": entry.label, "data-entry": entry.id, "data-form": entry.form },
        html("h3", { "data-tip": entry.text || undefined, class: "name" }, withIcon(entry)),
        html("div", { class: "spread", style: { "--many": new Set(entry.pieces).size } }, entry.form === "tally" ? tally(drawing, entry) : pieces(drawing, entry)))),
  ];
}

export function area(drawing, player, notes) {
  const look = drawing.looks.of(player.id), { scene } = drawing;
  const isActing = scene.actors.includes(player.seat);
  return html("section", { class: `area ${isActing ? "acting" : ""}`, "data-faded": isFaded(player) || scene.lost.includes(player.seat), style: coloured(look.colour), "aria-label": look.label },
    html("h2", {}, html("span", drawing.target({ item: player.id }, look.label), chip(look)),
      html("small", {}, [...notes, isActing && "▶ to move", scene.lost.includes(player.seat) && "out"].filter(Boolean).join(" · "))),
    html("div", { class: "entries" }, entries(drawing, player.entries)));
}

// Items that hold things but lie on no board, such as action spaces.
export function listBoard(drawing, board) {
  const inOrder = board.spaces.toSorted((a, b) => a.row - b.row || a.column - b.column);
  return html("div", { class: "list-board" }, inOrder.map((space) => {
    const look = drawing.looks.of(space.id);
    const held = space.entries.map((entry) => isCounter(entry) ? counter(drawing, entry)
      : html("span", { class: "spread", "data-tip": entry.label }, entry.form === "tally" ? tally(drawing, entry, true) : pieces(drawing, entry)));
    held.push(...space.markers.map((marker) => html("span", { class: "piece token pawn", style: coloured(marker.colour), "data-tip": marker.label }, marker.icon || marker.label)));
    const target = drawing.target({ space: space.id }, drawing.looks.about(look));
    return html("div", { ...target, class: "list-item", style: coloured(space.colour), "data-faded": isFaded(space), "data-changed": drawing.changed.has(space.id) },
      html("span", { class: "name" }, withIcon(look)),
      look.caption && html("small", {}, look.caption),
      held.length > 0 && html("div", { class: "spread" }, held));
  }));
}
