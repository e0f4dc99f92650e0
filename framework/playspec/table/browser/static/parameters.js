// @ts-check
// The lobby's controls for a game's parameters. One that is left alone sends nothing, so that its
// value still follows the mods and the number of players.

import { html, put, spaced } from "./dom.js";
import { find, part } from "./elements.js";

/** @import { Setting } from "./protocol" */

/** @type {Map<string, string>} */
const changed = new Map();

export const changedParameters = () => Object.fromEntries(changed);

export function resetParameters() {
  changed.clear();
  put(part("parameters"));
}

/**
 * @param {Setting} setting
 * @param {() => void} onChange
 */
function newRow({ name, form, choices }, onChange) {
  const type = { number: "number", switch: "checkbox", text: "text", menu: undefined }[form];
  /** @type {HTMLInputElement} */
  const control = type
    ? html("input", { name, type, maxlength: 200 })
    : html(
        "select",
        { name },
        choices.map((value) => html("option", { value }, spaced(value).replaceAll('"', ""))),
      );
  control.addEventListener("change", () => {
    const value = form === "switch" ? String(control.checked) : control.value.trim();
    if (value) changed.set(name, value);
    else changed.delete(name);
    onChange();
  });
  const about = html("span", {}, spaced(name), html("small", {}));
  return html("label", { class: "row", "data-shape": [name, form, choices].join(" ") }, about, control);
}

/**
 * Rows are kept where they can be, since one of them may have the cursor.
 * @param {Setting[]} settings
 * @param {() => void} onChange
 */
export function drawParameters(settings, onChange) {
  const box = part("parameters");
  const old = [...box.querySelectorAll("label")];
  const rows = settings.map((setting) => {
    const { name, form, choices, value, text, takes, low, high } = setting;
    const row =
      old.find((each) => each.dataset.shape === [name, form, choices].join(" ")) ?? newRow(setting, onChange);
    const control = row.querySelector("[name]");
    const hint = form === "text" || low !== null || high !== null ? `It takes ${takes}.` : "";
    put(find("small", HTMLElement, row), `${text} ${hint}`);
    if (form === "number") Object.assign(control, { min: low ?? "", max: high ?? "" });
    if (control !== document.activeElement) Object.assign(control, { value, checked: value === "true" });
    return row;
  });
  if (rows.length !== old.length || rows.some((row, at) => row !== old[at])) put(box, rows);
  for (const name of changed.keys()) if (!settings.some((each) => each.name === name)) changed.delete(name);
  part("parameters-box").hidden = !settings.length;
}
