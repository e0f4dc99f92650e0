// @ts-check
// How a series stands.

import { html } from "./dom.js";

/** @import { Table } from "./protocol" */

/** @param {Table["series"]} series */
export function seriesTable(series) {
  if (!series?.rows.length) return null;
  /** @type {(cells: string[], at: number) => HTMLElement} */
  const row = (cells, at) =>
    html(
      "tr",
      {},
      cells.map((cell, column) => html(at && column ? "td" : "th", {}, cell)),
    );
  return html(
    "div",
    { class: "series" },
    html("h2", {}, series.verdict || "The series so far"),
    html("table", {}, series.rows.map(row)),
  );
}
