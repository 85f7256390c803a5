// The table and the plot of one setting and interface, as the front page and Explore show them.

import { address, amend, current } from "site/address.js";
import { COLUMNS, figureColumn, meanings, nameLink, rowNotes, swatch } from "site/cells.js";
import { defaultsOf, knownFigures } from "site/data.js";
import { button, fill, h } from "site/dom.js";
import { bibtexLink, linkButton, tableButtons, toolbar } from "site/export/downloads.js";
import { grid } from "site/grid.js";
import { plotPanel } from "site/plot/panel.js";
import { count } from "site/words.js";

/** The designs that are ticked for a comparison. @param {Setting} setting @param {() => void} changed */
function picking(setting, changed) {
  const picked = new Set(current().params.getAll("design"));
  /** @type {Set<HTMLInputElement>} */
  const boxes = new Set();
  const tray = h("div", { class: "tray" });

  function showTray() {
    const href = address("compare", { table: setting.id, design: [...picked] });
    const clear = () => {
      picked.clear();
      boxes.forEach((box) => box.checked = false);
      change();
    };
    tray.hidden = !picked.size;
    fill(
      tray,
      h("a", { class: "button primary", href }, `Compare ${count(picked.size, "design")}`),
      button("Untick all", clear),
    );
  }

  function change() {
    amend({ design: [...picked] });
    showTray();
    changed();
  }

  /** @param {Row} row */
  function box(row) {
    const input = h("input", {
      type: "checkbox",
      checked: picked.has(row.id),
      "aria-label": `Compare ${row.name}`,
      onchange() {
        picked[input.checked ? "add" : "delete"](row.id);
        input.checked ? boxes.add(input) : boxes.delete(input);
        change();
      },
    });
    if (input.checked) boxes.add(input);
    return input;
  }

  showTray();
  return { tray, box };
}

/**
 * `show` has to be called before the parts hold anything.
 * @param {Setting} setting @param {Table} table @param {string} name of the interface
 * @param {AbortSignal} signal
 */
export function results(setting, table, name, signal) {
  const all = table.rows.filter((row) => row.interface === name);
  const figures = knownFigures(table.figures, all);
  const axes = defaultsOf(table, name, "headline");
  const file = table.downloads.plots.find((plot) => plot.name === `pareto-${name}`);
  const plot = axes.length ? plotPanel({ setting, all, figures, axes, file }, signal) : null;
  const holder = h("div"), notes = h("div"), terms = h("div");
  let shown = { rows: all, figures, caption: "" };
  /** @type {ReturnType<typeof grid<Row>>} */
  let sorter;
  const { tray, box } = picking(setting, () => plot?.show(shown.rows, shown.caption));
  signal.addEventListener("abort", () => sorter?.forget());

  /** @type {Column<Row>} */
  const design = {
    key: "design",
    name: "Design",
    meaning: "Tick designs to compare them. A name leads to the design's page, and its marker" +
      " shows the family. What follows an @ names a variant.",
    order: (row) => row.name,
    cell: (row) =>
      h(
        "span",
        { class: "named" },
        box(row),
        h("span", { "data-tip": row.family }, swatch(row.family)),
        h("span", {}, nameLink(row, setting)),
      ),
  };

  /** @param {Row[]} rows @param {Figure[]} chosen @param {string[]} conditions */
  function show(rows, chosen, conditions) {
    const only = conditions.length ? ` Only: ${conditions.join("; ")}.` : "";
    shown = { rows, figures: chosen, caption: `${setting.title}; interface ${name}.${only}` };
    const columns = [
      design,
      all.some((row) => row.rank) && COLUMNS.rank,
      ...chosen.map(figureColumn),
      COLUMNS.security,
      all.some((row) => row.marks.length) && COLUMNS.marks,
    ].filter(Boolean);
    sorter?.forget();
    sorter = grid({
      label: `Results on ${setting.title}`,
      columns,
      rows,
      sort: figures.find((figure) => figure.key.startsWith("tap_per_bit"))?.key ?? "design",
      drawn: (page) => fill(notes, rowNotes(page)),
    });
    fill(holder, sorter.node);
    fill(terms, meanings(columns));
    plot?.show(rows, shown.caption);
  }

  const saving = tableButtons(setting.id, () => ({
    caption: `Results on ${shown.caption}`,
    figures: shown.figures,
    lines: sorter.sorted().map((row) => ({ row, setting })),
  }));
  const tools = toolbar("These rows", saving, bibtexLink(), linkButton());
  return { all, figures, show, tray, terms, plot: plot?.content, table: [holder, tools, notes] };
}
