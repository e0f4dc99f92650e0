// @ts-check
// A table's link, in a row from which it can be copied or followed.

import { html, put } from "./dom.js";

const SAID_FOR = 1500; // ms

/** @param {string[]} keys Those of several seats open them all in one page. */
export const linkTo = (keys) => new URL(`table#${keys.join(",")}`, location.href).href;

/**
 * @param {string} label
 * @param {string[]} keys
 * @param {string} [verb] Without one, the link can only be copied.
 */
export function linkRow(label, keys, verb) {
  const href = linkTo(keys);
  const field = html("input", { readonly: true, value: href, "aria-label": `Link for ${label}` });
  field.addEventListener("focus", () => field.select());
  const button = html("button", { onclick: copy }, "Copy");

  async function copy() {
    field.select();
    // The clipboard's API is missing on a plain http address of the local network.
    await (navigator.clipboard?.writeText(href) ?? document.execCommand("copy"));
    put(button, "Copied");
    setTimeout(() => put(button, "Copy"), SAID_FOR);
  }

  const follow =
    verb && html("a", { class: "button primary", href, "aria-label": `${verb}: ${label}` }, verb);
  return html("div", { class: "link-row" }, html("b", {}, label), field, button, follow);
}
