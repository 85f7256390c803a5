// The controls that write filters into the address.

import { amend, current } from "site/address.js";
import { swatch } from "site/cells.js";
import { figuresOf } from "site/data.js";
import { button, checkbox, grouped, h, select, small } from "site/dom.js";
import { limitOf, SIZES, SWITCHES } from "site/filters.js";
import { distinct } from "site/words.js";

/** @typedef {(changes: Changes, typing?: string) => void} Change */

/** @param {string} legend @param {Content[]} content */
const fieldset = (legend, ...content) => h("fieldset", {}, h("legend", {}, legend), content);

/** @param {Figure[]} figures */
export const figureOptions = (figures) =>
  figures.map(({ key, label, group }) => ({ value: key, text: label, group }));

/** @param {Change} change */
export function searchField(change) {
  const input = h("input", {
    id: "search",
    type: "search",
    value: current().params.get("search"),
    placeholder: "ascon, gcm aes",
    oninput: () => change({ search: input.value }, "search"),
  });
  return h("div", { class: "field" }, h("label", { for: "search" }, "Search"), input);
}

/** @param {Figure} figure @param {Change} change */
function limit(figure, change) {
  const fields = Object.entries({ min: "at least", max: "at most" }).map(([end, words]) => {
    const name = `${end}.${figure.key}`;
    const input = h("input", {
      id: name,
      type: "number",
      step: "any",
      value: current().params.get(name),
      placeholder: words,
      "aria-label": `${figure.label}, ${words}`,
      oninput: () => change({ [name]: input.value }, name),
    });
    return input;
  });
  const label = h("span", { "data-tip": figure.meaning }, figure.label);
  return h("div", { class: "limit" }, label, fields);
}

/** @param {Figure[]} figures @param {Figure[]} offered @param {Change} change */
function limits(figures, offered, change) {
  const limited = [...current().params.keys()].map((name) => limitOf(name)?.[1]);
  const shown = distinct([...offered, ...figuresOf(figures, limited)]);
  const list = h("div", {}, shown.map((figure) => limit(figure, change)));
  const menu = select("Another figure", figureOptions(figures), "");
  function add() {
    const [figure] = figuresOf(figures, [menu.querySelector("select").value]);
    if (!document.getElementById(`min.${figure.key}`)) list.append(limit(figure, change));
    document.getElementById(`${figure.better > 0 ? "min" : "max"}.${figure.key}`).focus();
  }
  const more = h("div", { class: "adder" }, menu, button("Add", add));
  return figures.length && fieldset("Limits", list, more);
}

/** @param {string} name @param {Change} change */
const toggle = (name, change) =>
  checkbox(
    SWITCHES[name].words,
    current().params.get(name) === "yes",
    (on) => change({ [name]: on ? "yes" : null }),
  );

/** @param {Row[]} rows @param {Change} change */
function security(rows, change) {
  const menus = SIZES.map((size) => {
    const name = `min-${size}-bits`, chosen = current().params.get(name) ?? "";
    const sizes = distinct([Number(chosen), ...rows.map((row) => row.algorithm?.[size])]);
    const options = sizes.filter(Boolean).sort((a, b) => a - b)
      .map((bits) => ({ value: String(bits), text: `≥ ${bits}` }));
    const label = `${size[0].toUpperCase()}${size.slice(1)} bits`;
    const any = { value: "", text: "any" };
    return select(label, [any, ...options], chosen, (bits) => change({ [name]: bits }));
  });
  return fieldset(
    "Security",
    h("div", { class: "sizes" }, menus),
    toggle("misuse-resistant", change),
    toggle("masked", change),
    small("A misuse-resistant algorithm tolerates a repeated nonce."),
  );
}

/** @param {Row[]} rows @param {Change} change */
function families(rows, change) {
  const chosen = new Set(current().params.getAll("family"));
  const boxes = grouped(rows, (row) => row.family).map(([title, members]) =>
    checkbox(
      [swatch(title), h("span", {}, title), h("small", {}, String(members.length))],
      chosen.has(title),
      (on) => {
        chosen[on ? "add" : "delete"](title);
        change({ family: [...chosen] });
      },
    )
  );
  return fieldset("Family", h("div", { class: "families" }, boxes));
}

/**
 * @param {Row[]} rows
 * @param {Figure[]} figures
 * @param {Figure[]} offered Those that have fields for their limits from the start.
 * @param {() => void} changed
 */
export function filterPanel(rows, figures, offered, changed) {
  /** @type {Change} */
  function change(changes, typing) {
    amend({ ...changes, page: null, zoom: null }, typing);
    changed();
  }
  return h(
    "div",
    { class: "filters card", role: "search" },
    searchField(change),
    h(
      "details",
      { open: matchMedia("(min-width: 60rem)").matches },
      h("summary", {}, "Filters"),
      limits(figures, offered, change),
      security(rows, change),
      families(rows, change),
      fieldset("Checks", toggle("passing", change), toggle("current", change)),
    ),
  );
}
