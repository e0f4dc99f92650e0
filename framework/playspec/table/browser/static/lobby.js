// The lobby: choose a game, lay a table, and hand out its links.

import { byId, html, put, spaced, titled } from "./dom.js";
import { forget, remember, remembered } from "./remembered.js";

const TOO_LARGE = "The deck lists are over 128 KB together. Paste only the names and their numbers.";

let menu, game, details;
let latestQuery; // answers can arrive out of order

async function ask(path, method = "GET", body = undefined) {
  const options = { method, body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await fetch(path, options).catch(() => Promise.reject(new Error("The server does not answer.")));
  const answer = await response.json().catch(() => ({
    message: response.status === 413 ? TOO_LARGE : `The server says: ${response.status} ${response.statusText}.`,
  }));
  if (!response.ok) throw Object.assign(new Error(answer.message), { code: answer.code });
  return answer;
}

async function showingProblems(work) {
  const problem = byId("problem");
  problem.hidden = true;
  try {
    await work();
  } catch (error) {
    put(problem, error.message).hidden = false;
    problem.scrollIntoView({ block: "nearest" });
  }
}

const chosenMods = () => [...byId("mods").querySelectorAll(":checked")].map((box) => box.value);
const option = (value, text = value) => html("option", { value }, text);

async function choose(summary) {
  game = summary;
  for (const button of byId("games").children) button.setAttribute("aria-pressed", button.value === game.name);
  byId("order").hidden = true;
  put(byId("mods"));
  put(byId("parameters"));
  if (!(await loadDetails())) return;
  put(byId("chosen"), titled(game.name));
  put(byId("about"), game.text);
  put(byId("mods"), details.mods.map(modRow));
  byId("mods-box").hidden = !details.mods.length;
  byId("order").hidden = false;
  byId("chosen").focus();
}

// Mods can change the parameters and the number of players.
async function loadDetails() {
  const query = latestQuery = new URLSearchParams([["game", game.name], ...chosenMods().map((mod) => ["mod", mod])]);
  const answer = await ask(`api/game?${query}`);
  if (query !== latestQuery) return false;
  details = answer;
  const players = Number(byId("players").value);
  const typed = changedParameters();
  put(byId("players"), details.players.map((count) => option(count)));
  if (details.players.includes(players)) byId("players").value = players;
  put(byId("parameters"), details.parameters.map((each) => parameterRow(each, typed[each.name])));
  byId("parameters-box").hidden = !details.parameters.length;
  drawSeats();
  return true;
}

function modRow({ name, text }) {
  const box = html("input", { type: "checkbox", value: name, onchange: () => showingProblems(loadDetails) });
  return html("label", { class: "mod" }, box, html("span", {}, html("b", {}, name), " ", html("small", {}, text)));
}

function parameterRow({ name, value, text }, typed) {
  const input = html("input", { name, placeholder: value, value: typed, maxlength: 200 });
  return html("label", { class: "row" }, html("span", {}, spaced(name), html("small", {}, text)), input);
}

function changedParameters() {
  const inputs = [...byId("parameters").querySelectorAll("input")].filter((input) => input.value.trim());
  return Object.fromEntries(inputs.map((input) => [input.name, input.value.trim()]));
}

function seatRow(seat) {
  const label = `Seat ${seat + 1}`;
  const bots = menu.bots.map((bot) => option(bot, `Bot: ${bot}`));
  const row = html("div", { class: "seat-row" },
    html("b", {}, `p${seat + 1}`),
    html("select", { name: "bot", "aria-label": label, onchange: drawSeats }, option("", "Person"), bots),
    html("input", { name: "name", "aria-label": `${label}: name`, placeholder: "Name", maxlength: 24 }),
    html("select", { name: "reflex", "aria-label": `${label}: reflexes` }, menu.reflexes.map((each) => option(each))),
    html("select", { name: "deck", "aria-label": `${label}: deck`, onchange: drawSeats }),
    html("textarea", { name: "list", "aria-label": `${label}: deck list`, placeholder: "3 Name\n2x Another Name", rows: 6 }));
  part(row, "bot").value = seat ? menu.bots[0] : "";
  part(row, "reflex").value = "slow";
  return row;
}

const part = (row, name) => row.querySelector(`[name=${name}]`);

function drawSeats() {
  const seats = byId("seats"), count = Number(byId("players").value);
  while (seats.children.length > count) seats.lastChild.remove();
  while (seats.children.length < count) seats.append(seatRow(seats.children.length));
  for (const [seat, row] of [...seats.children].entries()) {
    drawDeck(row, seat);
    part(row, "name").hidden = Boolean(part(row, "bot").value);
    part(row, "reflex").hidden = !(part(row, "bot").value && details.is_timed);
  }
}

// The seats take the game's lists in order. The empty choice is a list of one's own.
function drawDeck(row, seat) {
  const { decks } = details, choice = part(row, "deck"), offered = JSON.stringify(decks);
  if (choice.dataset.offered !== offered) {
    put(choice, decks.map((name) => option(name, `Deck: ${name}`)), option("", "Paste a list…"));
    choice.value = decks[seat % decks.length] ?? "";
    choice.dataset.offered = offered;
  }
  choice.hidden = !decks.length;
  part(row, "list").hidden = choice.hidden || Boolean(choice.value);
  part(row, "list").required = !part(row, "list").hidden;
}

async function layTable() {
  const seats = [...byId("seats").children].map((row) => ({
    bot: part(row, "bot").value,
    name: part(row, "bot").value ? "" : part(row, "name").value.trim(),
    reflex: part(row, "reflex").value,
    deck: details.decks.length ? part(row, "deck").value || part(row, "list").value : "",
  }));
  put(byId("lay"), "Laying the table…").disabled = true;
  try {
    const order = { game: game.name, mods: chosenMods(), parameters: changedParameters(), seats };
    const { seats: links, spectators, owner, warnings } = await ask("api/tables", "POST", order);
    showTables(remember({ game: order.game, mods: order.mods, laid: Date.now(), seats: links, spectators, owner, warnings }));
    byId("order").hidden = menu.games.length > 1;
    byId("tables").querySelector("a").focus();
  } finally {
    put(byId("lay"), "Lay the table").disabled = false;
  }
}

const showTables = (tables) => put(byId("tables"), tables.map(tableSheet));

function linkRow(label, key, verb) {
  const href = new URL(`table#${key}`, location).href;
  const field = html("input", { readonly: true, value: href, "aria-label": `Link for ${label}`, onfocus: () => field.select() });
  const copy = async ({ target }) => {
    field.select();
    // The clipboard's API is missing on a plain http address of the local network.
    await (navigator.clipboard?.writeText(href) ?? document.execCommand("copy"));
    put(target, "Copied");
  };
  return html("div", { class: "link-row" }, html("b", {}, label), field, html("button", { onclick: copy }, "Copy"),
    html("a", { class: "button primary", href, "aria-label": `${verb}: ${label}` }, verb));
}

function tableSheet(table) {
  const close = () => confirm("Close this table for everyone? Its game will be gone.") && showingProblems(async () => {
    await ask(`api/tables/${table.owner}`, "DELETE").catch((error) => error.code === "no-table" || Promise.reject(error));
    showTables(forget(table));
  });
  const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
  return html("article", { class: "sheet" },
    html("h2", {}, [titled(table.game), ...table.mods].join(" + ")),
    html("p", { class: "quiet" }, `${new Date(table.laid).toLocaleString()}. Whoever has a seat's link sees its secrets.`,
      isLocal && " These links work only on this machine: for friends elsewhere, serve with --host 0.0.0.0."),
    (table.warnings ?? []).map((warning) => html("pre", { class: "problem", role: "status" }, warning)),
    table.seats.filter((seat) => seat.key).map((seat) => linkRow(seat.name, seat.key, "Sit")),
    linkRow("Spectators", table.spectators, "Watch"),
    html("button", { onclick: close }, "Close table"));
}

function gameButton(summary) {
  return html("button", { value: summary.name, "aria-pressed": "false", onclick: () => showingProblems(() => choose(summary)) },
    html("b", {}, titled(summary.name)),
    html("small", {}, summary.players === "1" ? "1 player" : summary.players && `${summary.players.replace("..", " to ")} players`),
    html("span", {}, summary.text));
}

byId("players").addEventListener("change", drawSeats);
byId("order").addEventListener("submit", (event) => {
  event.preventDefault();
  showingProblems(layTable);
});
showingProblems(async () => {
  showTables(remembered());
  menu = await ask("api/games");
  put(byId("games"), menu.games.map(gameButton));
  if (menu.games.length === 1) await choose(menu.games[0]);
});
