// Scores, the log, the end of the game and the rulebook.

import { html, spaced } from "./dom.js";
import { chip } from "./pieces.js";

export const named = (looks, seats) => seats.flatMap((seat, at) => [at > 0 && ", ", chip(looks.player(seat))]);

export function scoreTable({ looks, scene }) {
  const { scores } = scene, lines = [...new Set(scores.flatMap((score) => Object.keys(score.lines)))];
  if (!lines.length) return null;
  const row = (title, points) => html("tr", {}, html("th", { scope: "row" }, title), scores.map((score) => html("td", {}, points(score))));
  const shown = (points) => (points === undefined ? "" : String(points ?? "?"));
  // "Cards left: -36" would read as a count.
  const titled = (line) => spaced(line) + (scores.some((score) => score.lines[line] < 0) && !/point/i.test(line) ? " (points)" : "");
  return html("table", { class: "scores" },
    html("thead", {}, html("tr", {}, html("th", {}, "Scores"), scores.map(({ seat }) => html("th", { scope: "col" }, chip(looks.player(seat)))))),
    html("tbody", {}, lines.map((line) => row(titled(line), (score) => shown(score.lines[line])))),
    lines.length > 1 && html("tfoot", {}, row("Total", (score) => shown(score.total))));
}

// For a phone, where the whole table of scores lies far down.
export function totals({ looks, scene: { scores } }) {
  return scores.some((score) => Object.keys(score.lines).length) && [html("small", {}, "Total"), scores.map(({ seat, total }) => html("span", {}, chip(looks.player(seat)), " ", html("b", {}, String(total ?? "?"))))];
}

export function result({ looks, scene: { winners, scores } }) {
  if (winners.length) return [named(looks, winners), winners.length > 1 ? " share the win" : " wins"];
  return scores.length > 1 ? "Nobody wins" : "The game is over";
}

export function rulebook({ title, text, code, rows: [heading, ...rows], inner }, depth = 0) {
  const line = (cell, texts) => html("tr", {}, texts.map((each) => html(cell, {}, each)));
  const parts = inner.map((entry) => rulebook(entry, depth + 1));
  if (depth < 2) return [html("h2", {}, title), html("p", {}, text), html(depth ? "ul" : "div", {}, parts)];
  return html("li", {}, html("b", {}, spaced(title)), " ", text,
    code && html("pre", {}, code),
    heading && html("div", { class: "frame" }, html("table", {}, line("th", heading), rows.map((row) => line("td", row)))),
    parts.length > 0 && html("ul", {}, parts));
}
