// @ts-check
// Says where the game stands: who is asked, what has gone wrong, or how it ended.

import { html, spaced } from "./dom.js";
import { asking, moves } from "./group.js";
import { worded } from "./lines.js";
import { named, result, scoreTable } from "./panels.js";
import { seriesTable } from "./series.js";

/** @import { SeatedChair } from "./chair.js" */

const MOST_LAST_WORDS = 3; // of the author's lines in the last move

/** @param {SeatedChair} chair */
const resigned = ({ table }) => [...table.seats.keys()].filter((seat) => table.seats[seat].has_resigned);

/** @param {SeatedChair} chair */
function outcome(chair) {
  const { looks, table } = chair;
  if (table.scene.over) return result({ looks, scene: /** @type {any} */ (table.scene) });
  const left = [...table.seats.keys()].filter((seat) => !table.seats[seat].has_resigned);
  return [
    named(looks, resigned(chair)),
    " resigned",
    left.length === 1 && [", so ", named(looks, left), " wins"],
  ];
}

/** @param {SeatedChair} chair */
export function status(chair) {
  const { table, looks, past } = chair;
  const { scene } = table;
  if (past) return `Replay: after move ${past.after} of ${table.made}`;
  if (table.is_over) return outcome(chair);
  if (chair.status === "silent" || chair.status === "lost") {
    return `The server is not answering.${table.clock ? " The clock stops until it does." : ""}`;
  }
  if (table.unready.length) return ["The clock is stopped for ", named(looks, table.unready)];
  if (chair.countIn) return "Get ready…";
  const title = scene.asking?.replace(/^the (phase|action|effect|trigger) /, "");
  const question = title && html("small", {}, ` ${spaced(title)}`);
  const isShared = scene.actors.length > 1;
  const call = isShared
    ? scene.is_timed
      ? "A race: the first move counts. "
      : "All choose at once. "
    : "Your move. ";
  if (chair.mayMove) return [html("b", {}, call), worded(looks, scene.question)];
  return [
    scene.picked && `You chose ${spaced(scene.picked)}. `,
    "Waiting for ",
    named(looks, scene.actors),
    question,
  ];
}

/** @param {SeatedChair} chair */
function ending(chair) {
  const { looks, table } = chair;
  const remarks = table.scene.scores.filter((score) => score.title || score.reason);
  const hasLeft = table.scene.over && resigned(chair).length > 0;
  return html(
    "section",
    { id: "ending", class: "sheet" },
    html("h2", {}, outcome(chair)),
    remarks.map(({ seat, title, reason }) =>
      html("p", {}, named(looks, [seat]), " ", title ?? `lost: ${reason}`),
    ),
    chair.log
      .filter((line) => line.about === "log" && line.move === table.made)
      .slice(-MOST_LAST_WORDS)
      .map((line) => html("p", { class: "quiet" }, worded(looks, line.text))),
    hasLeft && html("p", {}, named(looks, resigned(chair)), " resigned, and a bot played on."),
    scoreTable({ looks, scene: table.scene }),
    seriesTable(table.series),
  );
}

/** @param {SeatedChair} chair */
export function notices(chair) {
  const { problem, dropped, why_dropped: why, is_over: isOver, scene } = chair.table;
  const setAside = `The rules have changed, and the last ${moves(dropped)} could not be made again. ${why}
Undo the edit to bring that back. Until another move is made, the bots and the clock wait.`;
  const mayPlayOn = scene.seat !== null || chair.rules.may_save;
  return [
    problem && html("pre", { class: "problem" }, problem),
    dropped > 0 && html("pre", { class: "problem" }, setAside),
    dropped > 0 && mayPlayOn && html("div", {}, asking(chair, "Play on from here", { type: "play_on" })),
    isOver && !chair.past && ending(chair),
  ];
}
