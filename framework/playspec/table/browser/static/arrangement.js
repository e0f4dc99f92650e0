// Arranges the boards, the common pieces and the players' areas on the page.

import { drawBoard } from "./board.js";
import { byId, html, put } from "./dom.js";
import { fit } from "./fitting.js";
import { area, entries, listBoard } from "./pieces.js";

const WIDE = 2.2; // a board so many times as wide as it is high has the rest below it

function figure(drawing, board) {
  const style = { "--across": board.width, "--down": board.height };
  return html("section", { class: board.shape === "list" ? "listed" : "boarded", style },
    drawing.scene.boards.length > 1 && html("h3", {}, board.title),
    board.shape === "list" ? listBoard(drawing, board) : html("div", { class: "frame" }, drawBoard(drawing, board)));
}

// Drawing replaces elements, which would lose how far they have been scrolled.
function keepingScroll(draw) {
  const scrolling = () => [...document.querySelectorAll("#middle .frame")];
  const before = scrolling().map((each) => [each.scrollLeft, each.scrollTop]);
  draw();
  scrolling().forEach((each, at) => before[at]?.some(Boolean) && each.scrollTo(...before[at]));
}

export function arrange(drawing, standings) {
  const { scene } = drawing, own = scene.seat ?? -1;
  const areaOf = (player) => area(drawing, player, [player.seat === own && "you", standings[player.seat]]);
  const others = [...scene.players.slice(own + 1), ...scene.players.slice(0, Math.max(own, 0))].map(areaOf);
  const drawn = scene.boards.filter((board) => board.shape !== "list");
  const spaces = drawn.reduce((sum, board) => sum + board.spaces.length, 0);
  const chief = drawn.find((board) => board.grows) ?? drawn.find((board) => 2 * board.spaces.length > spaces);
  const lesser = scene.boards.filter((board) => board !== chief).map((board) => figure(drawing, board));
  const common = html("div", { class: "entries" }, entries(drawing, scene.table));
  byId("surface").classList.toggle("cards", !drawn.length);
  byId("middle").classList.toggle("stacked", Boolean(chief) && !chief.grows && chief.width > WIDE * chief.height);
  keepingScroll(() => {
    put(byId("others"), drawn.length > 0 && others);
    put(byId("opponents"), !drawn.length && others);
    put(byId("own"), own >= 0 && areaOf(scene.players[own]));
    put(byId("middle"), chief && figure(drawing, chief),
      html("div", { id: "supply" }, chief || !drawn.length ? [lesser, common] : [common, lesser]));
  });
  fit();
}
