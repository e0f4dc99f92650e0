// @ts-check
// The table's page: opens a chair for each key in its address, and draws the one that is shown.

import { arrange } from "./arrangement.js";
import { Chair } from "./chair.js";
import { choices } from "./choices.js";
import { drawClocks } from "./clocks.js";
import { html, put, titled } from "./dom.js";
import { mergeDoubleClicks } from "./double-clicks.js";
import { find, part } from "./elements.js";
import { refitOnResize } from "./fitting.js";
import { drawSeats, rematch, requests, standing } from "./group.js";
import { drawHistory, slider } from "./history.js";
import { betweenPresses, hideTip, keepingFocus, listen } from "./input.js";
import { drawInvitation } from "./invitation.js";
import { withMotion } from "./motion.js";
import { rulebook, scoreTable, totals } from "./panels.js";
import { spacesIn } from "./picker.js";
import { pointToTheRest, showWhatIsLit } from "./scrolling.js";
import { seriesTable } from "./series.js";
import { SharedScreen } from "./shared-screen.js";
import { notices, status } from "./status.js";

/** @import { SeatedChair } from "./chair.js" */
/** @import { Handlers } from "./choices.js" */
/** @import { Pick } from "./move-in-hand.js" */
/** @import { Picker } from "./picker.js" */

const CONNECTION = {
  connecting: "Connecting…",
  open: "",
  silent: "No answer…",
  lost: "Reconnecting…",
  closed: "Closed",
};
const SAID_FOR = 8000; // ms

/** @type {() => void} */
const draw = betweenPresses(() => keepingFocus(drawAll));
const screen = new SharedScreen(draw);
const chairs = location.hash
  .slice(1)
  .split(",")
  .map((key) => new Chair(key, { draw, say }));
const shown = () => chairs[screen.at];
let fading = 0;

/** @param {string | unknown[]} text */
function say(text) {
  put(part("refusal"), text);
  clearTimeout(fading);
  fading = setTimeout(() => shown().status === "open" && put(part("refusal")), SAID_FOR);
}

/** @type {Handlers} */
const handlers = {
  send(move) {
    hideTip();
    shown().send(move);
    draw();
  },
  pick(pick) {
    const { hand, table, mayMove } = shown();
    if (!table || !mayMove || hand.isSent) return;
    const move = hand.add(table, pick);
    shown().glimpse = null;
    if (move) return handlers.send(move);
    hideTip();
    draw();
  },
  cancel() {
    shown().hand.drop();
    draw();
  },
};

/**
 * Gives the attributes of whatever may be clicked on the table.
 * @param {SeatedChair} chair
 * @param {Picker | null} picker
 * @returns {(pick: Pick, about: string) => object}
 */
function targets({ hand, table, previews }, picker) {
  return (pick, about) => {
    const moves = picker?.allows(pick) ? picker.leadsTo(pick) : [];
    const tip = [about, previews.shared(moves).join(", ")].filter(Boolean).join("\n");
    const common = {
      "data-tip": tip,
      "aria-label": tip,
      "data-pick": pick.space ?? pick.item,
      "data-picked": picker?.holds(pick),
    };
    function reconsider() {
      hand.reconsider(table, pick);
      draw();
    }
    /** @param {Event} event */
    function onclick(event) {
      event.stopPropagation();
      handlers.pick(pick);
    }
    if (picker?.allows(pick)) return { ...common, "data-lit": true, role: "button", tabindex: 0, onclick };
    return { ...common, role: "group", onclick: hand.picks.length > 0 && reconsider };
  };
}

/** @param {SeatedChair} chair */
function tools(chair) {
  const { table, rules, past } = chair;
  const isSeat = table.scene.seat !== null;
  const whyNot = table.undo ? "An undo is already being asked for." : table.why_no_undo;
  const undo = () => (whyNot ? say(whyNot) : chair.ask({ type: "undo", prompt: table.prompt }));
  const save = () => chair.ask({ type: "scenario", after: past?.after ?? table.made });
  /** @param {string} id */
  const opening = (id) => () => find(id, HTMLDialogElement).showModal();
  const hint = {
    id: "hint",
    disabled: !chair.mayMove,
    onclick: () => chair.ask({ type: "hint", prompt: table.prompt }) && say("Thinking…"),
  };
  const pause = {
    id: "pause",
    disabled: !table.clock?.runs || table.is_over,
    onclick: () => chair.setReady(false),
  };
  return [
    table.clock && isSeat && html("button", pause, "Pause"),
    isSeat &&
      html(
        "button",
        { id: "undo", class: whyNot && "greyed", "data-tip": whyNot || undefined, onclick: undo },
        "Undo",
      ),
    isSeat && !table.scene.is_timed && html("button", hint, "Hint"),
    rules.may_save && html("button", { id: "save", onclick: save }, "Save as scenario"),
    html("button", { id: "manage", onclick: opening("#seats") }, table.invitation ? "Invite" : "Seats"),
    html("button", { id: "read", onclick: opening("#rules") }, "Rules"),
  ];
}

/**
 * What stands in the bar in place of moves, if anything does.
 * @param {SeatedChair} chair
 * @param {SeatedChair[]} all
 */
function buttons(chair, all) {
  const { table, past, key } = chair;
  /** @type {(id: string, label: string, onclick: () => void) => HTMLElement} */
  const primary = (id, label, onclick) => html("button", { id, class: "primary", onclick }, label);
  if (past) return primary("return", "Back to the game", () => chair.stepTo(table.made));
  if (table.is_over) {
    return html(
      "div",
      { class: "action" },
      html("button", { onclick: () => chair.stepTo(0) }, "Watch it again"),
      html(
        "a",
        { class: "button", href: `api/records/${key}`, download: `${table.scene.game}.json` },
        "Save the record",
      ),
      html("a", { class: "button", href: "./" }, "Lobby"),
      rematch(chair, all),
    );
  }
  const unready = all.filter((each) => table.unready.some((seat) => seat === each.table.scene.seat));
  if (!unready.length) return screen.passButton(all);
  return primary("ready", "I am ready", () => {
    for (const each of unready) each.setReady(true);
  });
}

/**
 * Whoever asked for an undo at a shared screen has the others beside them.
 * @param {SeatedChair[]} all
 */
function consentForOwnSeats(all) {
  const seats = all.map(({ table }) => table.scene.seat);
  for (const chair of all) {
    const { undo, scene } = chair.table;
    if (!undo || !seats.includes(undo.seat) || !undo.waiting_for.some((seat) => seat === scene.seat))
      continue;
    if (undo.waiting_for.find((seat) => seats.includes(seat)) !== scene.seat) continue; // one at a time
    undo.waiting_for = undo.waiting_for.filter((seat) => seat !== scene.seat);
    chair.ask({ type: "consent", agrees: true });
  }
}

/** @type {{ rules?: object, offer?: string, isOver?: boolean }} What the last drawing was of. */
let drawn = {};

function drawAll() {
  put(part("connection"), CONNECTION[shown().status]);
  const all = chairs.filter((each) => each.isSeated());
  if (all.length < chairs.length) return;
  consentForOwnSeats(all);
  screen.follow(all);
  const chair = all[screen.at];
  const { table, rules, looks, hand, past, changed, mayMove } = chair;
  const scene = past?.scene ?? chair.glimpse ?? table.scene;
  const picker = mayMove ? hand.picker(table) : null;
  const onTable = chair.glimpse ? null : picker;
  const spaces = new Set(spacesIn(scene).map((/** @type {{ id: string }} */ space) => space.id));
  const drawing = { scene, looks, picker: onTable, changed, spaces, target: targets(chair, onTable) };
  const title = [scene.title === scene.game ? titled(scene.game) : scene.title, ...rules.mods].join(" + ");

  document.title = `${mayMove ? "▶ " : ""}${title}`;
  document.body.dataset.made = String(past?.after ?? table.made);
  document.body.toggleAttribute("data-glimpse", scene === chair.glimpse);
  put(part("title"), title, table.series && html("small", {}, ` ${table.series.title}`));
  put(part("tools"), tools(chair));
  screen.drawTabs(all);
  drawSeats(chair);
  if (drawn.rules !== rules) {
    const [plain, inFull] = rules.rulebook.map((each) => rulebook(each));
    put(
      part("rulebook"),
      plain,
      html("details", {}, html("summary", {}, "Every part, with its code"), inFull),
    );
  }
  put(part("notices"), notices(chair));
  put(part("scores"), !(table.is_over && !past) && [scoreTable(drawing), seriesTable(table.series)]);
  put(part("totals"), totals(drawing));
  drawInvitation(chair);
  put(part("requests"), requests(chair));
  put(part("status"), status(chair));
  put(part("choices"), buttons(chair, all) ?? choices(chair, picker, handlers));
  part("bar").classList.toggle("asking", mayMove);
  part("bar").classList.toggle("timed", scene.is_timed && !table.is_over);
  part("bar").setAttribute("aria-busy", String(hand.isSent));
  withMotion(scene, () => arrange(drawing, table.seats.map(standing)));
  const offer = onTable ? `${screen.at} ${table.prompt} ${hand.picks.length}` : "";
  if (offer && offer !== drawn.offer && !scene.is_timed) showWhatIsLit();
  if (!scene.is_timed) pointToTheRest();
  drawHistory(chair);
  drawClocks(chair);
  if (table.is_over && !drawn.isOver) document.querySelector("#ending")?.scrollIntoView({ block: "nearest" });
  drawn = { rules, offer, isOver: table.is_over };
}

listen(handlers.cancel);
refitOnResize(draw);
part("surface").addEventListener("click", () => {
  if (!shown().glimpse) return;
  shown().glimpse = null;
  draw();
});
mergeDoubleClicks(() => Boolean(shown().table?.scene.is_timed));
slider.addEventListener("input", () => shown().stepTo(slider.valueAsNumber));
part("back").addEventListener("click", () => shown().stepTo(slider.valueAsNumber - 1));
part("forward").addEventListener("click", () => shown().stepTo(slider.valueAsNumber + 1));
addEventListener("hashchange", () => location.reload());
