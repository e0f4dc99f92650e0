// @ts-check
// The lobby's list of tables: those that this browser laid or, by the host's link, all of them.

import { ask, Refusal, showingProblems } from "./api.js";
import { html, put, titled } from "./dom.js";
import { part } from "./elements.js";
import { linkRow } from "./links.js";
import { forget, remembered } from "./remembered.js";

/** @import { Listed } from "./protocol" */

const HOST = "playspec-host";
const isLocal = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);
const LOCAL_ONLY =
  " These links work only on this machine: for friends elsewhere, serve with --host 0.0.0.0.";

// It leaves the address bar, from where it could be sent to a friend by mistake.
function takeHostKey() {
  const given = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  try {
    if (given) localStorage.setItem(HOST, given);
    return localStorage.getItem(HOST) ?? "";
  } catch {
    return given;
  }
}

const host = takeHostKey();
let drawn = "";

/** @param {Listed} table */
async function close(table) {
  await ask(`api/tables/${table.owner}`, "DELETE").catch((error) => {
    if (!(error instanceof Refusal && error.code === "no-table")) throw error;
  });
  forget(table);
  await listTables();
}

/** @param {Listed} table */
function progress({ made, is_over: isOver, seats }) {
  if (made === undefined) return "Not on this server";
  if (isOver) return "Finished";
  const open = seats.filter((seat) => seat.is_open).length;
  return open ? `${open} ${open > 1 ? "seats" : "seat"} open` : made ? `At move ${made}` : "Not begun";
}

/** @param {Listed} table */
function sheet(table) {
  const held = table.seats.flatMap(({ name, key }) => (key ? [{ name, key }] : []));
  const onclick = () =>
    confirm("Close this table for everyone? Its game will be gone.") && showingProblems(() => close(table));
  const names = table.seats.map(({ name, bot }) => (bot ? `${name} (${bot})` : name)).join(", ");
  return html(
    "article",
    { class: `sheet ${table.is_over ? "finished" : ""}` },
    html("h2", {}, [titled(table.game), ...table.mods].join(" + "), " ", html("small", {}, progress(table))),
    html("p", { class: "quiet" }, `${names}. ${new Date(table.laid).toLocaleString()}.`),
    !table.is_over &&
      html("p", { class: "quiet" }, "Whoever has a seat's link sees its secrets.", isLocal && LOCAL_ONLY),
    (table.warnings ?? []).map((warning) => html("pre", { class: "problem", role: "status" }, warning)),
    held.map(({ name, key }) => linkRow(name, [key], table.is_over ? "Look" : "Sit")),
    held.length > 1 &&
      linkRow(
        "One screen",
        held.map(({ key }) => key),
        "Open",
      ),
    table.invitation && linkRow("Invitation", [table.invitation], "Open"),
    linkRow("Spectators", [table.spectators], "Watch"),
    html("button", { onclick }, "Close table"),
  );
}

export async function listTables() {
  /** @type {Listed[]} */
  const own = remembered();
  /** @type {Listed[]} */
  const listed = await ask("api/listing", "POST", { host, owners: own.map((table) => table.owner) });
  const byOwner = new Map(own.map(({ made: _, ...stored }) => [stored.owner, stored]));
  for (const table of listed) byOwner.set(table.owner, { ...byOwner.get(table.owner), ...table });
  const tables = [...byOwner.values()].sort(
    (a, b) => Number(a.is_over ?? 0) - Number(b.is_over ?? 0) || b.laid - a.laid,
  );
  // Drawing the same again would take the cursor out of a link.
  if (drawn !== JSON.stringify(tables)) put(part("tables"), tables.map(sheet));
  drawn = JSON.stringify(tables);
}
