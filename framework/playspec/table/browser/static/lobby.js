// @ts-check
// The lobby: choose a game, and lay a table.

import { ask, showingProblems } from "./api.js";
import { html, put, titled } from "./dom.js";
import { find, part } from "./elements.js";
import { chosenMods, drawMods } from "./mod-rows.js";
import { listTables } from "./own-tables.js";
import { changedParameters, drawParameters, resetParameters } from "./parameters.js";
import { remember } from "./remembered.js";
import { drawSeatRows, orderedSeats } from "./seat-rows.js";

/** @import { Details, Game, Menu } from "./protocol" */

const WATCH_EVERY = 1000; // ms

const players = find("#players", HTMLSelectElement);
const series = ["#series", "#until"].map((id) => find(id, HTMLInputElement));
/** @type {Menu} */
let menu;
/** @type {Game} */
let game;
/** @type {Details} */
let details;
/** @type {URLSearchParams} Answers can arrive out of order. */
let latestQuery;

const drawSeats = () => drawSeatRows(Number(players.value), menu, details, drawSeats);

/** @param {Game} chosen */
function select(chosen) {
  game = chosen;
  for (const button of part("games").querySelectorAll("button")) {
    button.setAttribute("aria-pressed", String(button.value === game.name));
  }
  part("order").hidden = true;
  put(part("mods"));
  resetParameters();
}

// Mods, parameters and the number of players each change what the others may be.
async function loadDetails() {
  const query = new URLSearchParams({ game: game.name, players: players.value });
  for (const mod of chosenMods()) query.append("mod", mod);
  for (const pair of Object.entries(changedParameters())) query.append("set", pair.join("="));
  latestQuery = query;
  const answer = await ask(`api/game?${query}`);
  if (query !== latestQuery) return;
  details = answer;
  const count = players.value;
  if ([...players.options].map((each) => each.value).join() !== details.players.join()) {
    put(
      players,
      details.players.map((value) => html("option", { value }, value)),
    );
    if (details.players.includes(Number(count))) players.value = count;
  }
  drawParameters(details.parameters, refresh);
  drawSeats();
  if (!part("order").hidden) return;
  put(part("chosen"), titled(game.name));
  put(part("about"), game.text);
  const isFirst = !part("mods").children.length;
  if (isFirst) drawMods(details.mods, () => ({ game: game.name, players: players.value }), refresh);
  part("order").hidden = false;
  part("chosen").focus();
  if (isFirst && chosenMods().length) await loadDetails();
}

async function refresh() {
  await showingProblems(loadDetails);
}

// An error in a designer's files is shown only until they are saved again.
async function watchTheFiles() {
  if (part("problem").hidden) return;
  /** @type {Menu} */
  const latest = await ask("api/games").catch(() => menu);
  if (latest.saves === menu.saves) return;
  [menu, game] = [latest, latest.games[0]];
  put(part("games"), menu.games.map(gameButton));
  await refresh();
}

async function layTable() {
  const button = find("#lay", HTMLButtonElement);
  put(button, "Laying the table…").disabled = true;
  try {
    if (menu.saves !== null) menu = await ask("api/games");
    const order = {
      game: game.name,
      mods: chosenMods(),
      parameters: changedParameters(),
      seats: orderedSeats(),
      ...Object.fromEntries(series.filter((box) => box.value).map((box) => [box.id, box.valueAsNumber])),
    };
    remember(await ask("api/tables", "POST", order));
    await listTables();
    part("order").hidden = menu.games.length > 1;
    part("tables").querySelector("a")?.focus();
  } finally {
    put(button, "Lay the table").disabled = false;
  }
}

/** @param {Game} summary */
function gameButton(summary) {
  const count = summary.players === "1" ? "1 player" : `${summary.players.replace("..", " to ")} players`;
  function onclick() {
    select(summary);
    refresh();
  }
  return html(
    "button",
    { value: summary.name, "aria-pressed": String(summary.name === game?.name), onclick },
    html("b", {}, titled(summary.name)),
    html("small", {}, summary.players && count),
    html("span", {}, summary.text),
  );
}

players.addEventListener("change", () => {
  drawSeats();
  refresh();
});
part("order").addEventListener("submit", (event) => {
  event.preventDefault();
  showingProblems(layTable);
});
addEventListener("focus", () => listTables().catch(() => {})); // the next request will say what is wrong
addEventListener("hashchange", () => location.reload());

showingProblems(async () => {
  menu = await ask("api/games");
  put(part("games"), menu.games.map(gameButton));
  [series[0].value, series[1].value] = [menu.series, menu.until].map((each) => String(each ?? ""));
  part("series-box").toggleAttribute(
    "open",
    series.some((box) => box.value),
  );
  if (menu.saves !== null) setInterval(watchTheFiles, WATCH_EVERY);
  await listTables();
  if (menu.games.length > 1) return;
  select(menu.games[0]);
  await loadDetails();
});
