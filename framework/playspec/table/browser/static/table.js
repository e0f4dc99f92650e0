// The table's page: keeps what the server last said, and draws it.

import { choices } from "./choices.js";
import { arrange } from "./arrangement.js";
import { byId, html, put, spaced, titled } from "./dom.js";
import { Looks } from "./looks.js";
import { ending, logLine, named, result, rulebook, scoreTable } from "./panels.js";
import { Picker, spacesIn } from "./picker.js";
import { betweenPresses, hideTip, keepingFocus, listen } from "./input.js";
import { connect } from "./socket.js";

const key = location.hash.slice(1);
let rules, table, looks, picker;
let past = null; // a position of the replay, while one is shown
let picks = [];
let answered = null; // the prompt that a move has been sent for
let changed = new Set();
let isOnline = false, isReady = false, isLooking = false;

const draw = betweenPresses(() => table && keepingFocus(drawAll));
let fading;

function say(text) {
  put(byId("refusal"), text);
  clearTimeout(fading);
  fading = setTimeout(() => isOnline && put(byId("refusal")), 8000);
}

const send = connect(key, {
  onStatus(status) {
    isOnline = status === "open";
    answered = null;
    isLooking = false;
    put(byId("connection"), { open: "", lost: "Reconnecting…", closed: "Closed" }[status]);
    if (isOnline && isReady) send({ type: "ready", is_ready: true });
    draw();
  },
  onMessage(message) {
    ({ rules: hearRules, table: hearTable, past: hearPast, refused: hearRefusal, saved: hearSaved })[message.type]?.(message);
  },
});

function hearRules(message) {
  if (rules && message.release !== rules.release) return location.reload(); // the server was upgraded
  [rules, table, past] = [message, null, null];
  say(""); // what kept the page out is over
  put(byId("rulebook"), rulebook(rules.rulebook));
}

function hearTable(message) {
  if (!table) looks = new Looks(rules.items, message.seats);
  if (message.prompt !== table?.prompt) [picks, answered] = [[], null];
  if (table && message.made !== table.made) changed = differences(table.scene, message.scene);
  if (!message.log_since) past = null;
  if (table && !table.unready.includes(message.scene.seat) && message.unready.includes(message.scene.seat)) isReady = false;
  table = { ...message, heard: performance.now() };
  const log = byId("log"), isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 40;
  if (!table.log_since) put(log);
  log.append(...table.log.map((line) => logLine(looks, line)));
  byId("moment").max = table.made;
  if (!past && !isLooking) byId("moment").value = table.made;
  draw();
  if (isAtEnd && !past) log.scrollTop = log.scrollHeight;
}

function hearPast(message) {
  isLooking = false;
  if (!table) return; // the rules have changed since it was asked for
  changed = differences((past ?? table).scene, message.scene);
  past = message;
  if (Number(byId("moment").value) !== past.after) stepTo();
  draw();
}

function hearRefusal({ message }) {
  [picks, answered, isLooking] = [[], null, false];
  say(message);
  draw();
}

const hearSaved = ({ file }) => say(`Saved as ${file}`);

function differences(before, after) {
  // Not its position, which changes as a board grows.
  const held = ({ entries = [], markers = [], edges = [] } = {}) => JSON.stringify([entries, markers, edges]);
  const old = new Map(spacesIn(before).map((space) => [space.id, space]));
  return new Set(spacesIn(after).filter((space) => held(old.get(space.id)) !== held(space)).map((space) => space.id));
}

function stepTo(after = Number(byId("moment").value)) {
  if (!table) return;
  byId("moment").value = after = Math.max(0, Math.min(after, table.made));
  if (after === table.made) {
    past = null;
    draw();
  } else if (!isLooking) isLooking = send({ type: "look", after });
}

function ask(message) {
  say("");
  hideTip();
  return send(message);
}

const handlers = {
  send(move) {
    if (answered !== table.prompt && ask({ type: "move", text: move.text, prompt: table.prompt })) answered = table.prompt;
    picks = [];
    draw();
  },
  pick(pick) {
    if (answered === table.prompt || !picker?.add(pick)) return;
    picks = picker.picks;
    hideTip();
    if (picker.decided) handlers.send(picker.decided);
    else draw();
  },
  cancel() {
    picks = [];
    draw();
  },
};

// A second click on what was picked puts it back, and a click on another first word starts from that.
function reconsider(pick) {
  const fresh = new Picker(table.moves, table.scene, []);
  if (picker.holds(pick)) handlers.cancel();
  else if (fresh.add(pick)) {
    picks = fresh.picks;
    draw();
  }
}

function target(pick, tip) {
  const common = { "data-tip": tip, "data-pick": pick.space ?? pick.item, "data-picked": picker?.holds(pick) };
  if (!picker?.allows(pick)) return { ...common, role: "group", "aria-label": tip, onclick: picks.length > 0 && (() => reconsider(pick)) };
  const onclick = (event) => {
    event.stopPropagation();
    handlers.pick(pick);
  };
  return { ...common, "data-lit": true, role: "button", tabindex: 0, "aria-label": tip, onclick };
}

function drawAll() {
  const { scene } = past ?? table;
  const mayMove = isOnline && !past && !table.unready.length && table.moves.length > 0;
  picker = mayMove ? new Picker(table.moves, scene, picks) : null;
  picks = picker?.picks ?? [];
  const drawing = { scene, looks, picker, target, changed, spaces: new Set(spacesIn(scene).map((space) => space.id)) };
  const title = [scene.title === scene.game ? titled(scene.game) : scene.title, ...rules.mods].join(" + ");
  document.title = `${mayMove ? "▶ " : ""}${title}`;
  document.body.dataset.made = past?.after ?? table.made;
  put(byId("title"), title);
  put(byId("tools"), tools());
  put(byId("notices"), notices(drawing));
  arrange(drawing, table.seats);
  put(byId("scores"), !scene.over && scoreTable(drawing));
  put(byId("status"), status(drawing));
  put(byId("choices"), picker ? choices(drawing, table.moves, handlers) : buttons());
  byId("bar").classList.toggle("asking", mayMove);
  byId("bar").setAttribute("aria-busy", answered !== null);
  byId("bar").classList.toggle("timed", scene.is_timed);
  const latest = byId("log").querySelectorAll(`[data-after="${past?.after ?? table.made}"]`);
  put(byId("latest"), [...latest].map((line) => html("span", {}, [...line.cloneNode(true).childNodes])));
  drawCountdown();
  for (const line of byId("log").querySelectorAll("[aria-current]")) line.removeAttribute("aria-current");
  for (const line of past ? byId("log").querySelectorAll(`[data-after="${past.after}"]`) : []) {
    line.setAttribute("aria-current", "step");
    byId("log").scrollTop = line.offsetTop - byId("log").clientHeight / 2;
  }
}

function setReady(is_ready) {
  isReady = is_ready;
  ask({ type: "ready", is_ready });
}

function tools() {
  const { scene } = table;
  return [
    table.clock?.runs && scene.seat !== null && !scene.over && html("button", { id: "pause", onclick: () => setReady(false) }, "Pause"),
    scene.seat !== null && html("button", { id: "undo", disabled: !table.may_undo || Boolean(table.undo), onclick: () => ask({ type: "undo", prompt: table.prompt }) }, "Undo"),
    rules.may_save && html("button", { id: "save", onclick: () => ask({ type: "scenario", after: past?.after ?? table.made }) }, "Save as scenario"),
    html("button", { id: "read", onclick: () => byId("rules").showModal() }, "Rules"),
  ];
}

function notices(drawing) {
  const { undo, problem, dropped, scene: { seat } } = table;
  const answer = (agrees, label) => html("button", { class: agrees && "primary", onclick: () => ask({ type: "consent", agrees }) }, label);
  const moves = (count) => (count === 1 ? "1 move" : `${count} moves`);
  return [
    problem && html("pre", { class: "problem" }, problem),
    dropped > 0 && html("pre", { class: "problem" }, `The rules have changed, and the last ${moves(dropped)} could not be made again. ${table.why_dropped}`),
    undo && html("div", { class: "sheet action" }, named(looks, [undo.seat]), ` asks to take back ${moves(undo.moves)}.`,
      undo.waiting_for.includes(seat) ? [answer(true, "Allow"), answer(false, "Refuse")]
        : [" Waiting for ", named(looks, undo.waiting_for), seat === undo.seat && answer(false, "Withdraw")]),
    drawing.scene.over && ending(drawing, key, () => stepTo(0)),
  ];
}

function status(drawing) {
  const { scene } = drawing;
  if (past) return `Replay: after move ${past.after} of ${table.made}`;
  if (scene.over) return result(drawing);
  if (table.unready.length) return ["The clock is stopped for ", named(looks, table.unready)];
  const asking = scene.asking && html("small", {}, ` ${spaced(scene.asking.replace(/^the (phase|action|effect|trigger) /, ""))}`);
  if (picker) return [html("b", {}, "Your move"), asking];
  return [scene.picked && `You chose ${spaced(scene.picked)}. `, "Waiting for ", named(looks, scene.actors), asking];
}

function buttons() {
  if (past) return html("button", { id: "return", class: "primary", onclick: () => stepTo(table.made) }, "Back to the game");
  return table.unready.includes(table.scene.seat) && html("button", { id: "ready", class: "primary", onclick: () => setReady(true) }, "I am ready");
}

function drawCountdown() {
  const { scene, clock } = table, countdown = byId("countdown");
  countdown.hidden = scene.deadline === null || Boolean(past);
  if (countdown.hidden) return;
  const left = scene.deadline - clock.now - (performance.now() - table.heard) * clock.runs;
  const from = { transform: `scaleX(${Math.max(0, left / Math.max(1, scene.deadline - scene.time))})` };
  for (const animation of countdown.firstChild.getAnimations()) animation.cancel();
  countdown.firstChild.animate([from, clock.runs ? { transform: "scaleX(0)" } : from], { duration: Math.max(left, 1), fill: "forwards" });
}

listen(handlers.cancel);
byId("moment").addEventListener("input", () => stepTo());
byId("back").addEventListener("click", () => stepTo(Number(byId("moment").value) - 1));
byId("forward").addEventListener("click", () => stepTo(Number(byId("moment").value) + 1));
addEventListener("hashchange", () => location.reload());
