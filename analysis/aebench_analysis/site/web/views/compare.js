// Chosen designs of one table, side by side.

import { address, pin, revisit } from "site/address.js";
import {
  ABSENT,
  chip,
  marks,
  nameLink,
  notesOf,
  rowNotes,
  securityText,
  swatch,
  valueCell,
} from "site/cells.js";
import { settingChoices } from "site/chooser.js";
import { front, knownFigures, loadTable, settingOf } from "site/data.js";
import { button, grouped, h, link, notice, scroller, select, small } from "site/dom.js";
import { csv } from "site/export/csv.js";
import { bibtexLink, linkButton, saveButton, toolbar, valueText } from "site/export/downloads.js";
import { latex } from "site/export/latex.js";
import { verdict } from "site/ties.js";
import { commas, distinct, signed } from "site/words.js";

const MOST_IN_SIGHT = 4;
/** @type {[string, Tone][]} */
const VERDICTS = [["worse", "bad"], ["tied", ""], ["better", "good"]];

/** How a row's figure stands to the baseline's. Across interfaces there is no verdict.
 * @param {Row} row @param {Row} base @param {Figure} figure */
function against(row, base, figure) {
  const own = row.figures[figure.key], other = base.figures[figure.key];
  if (row === base || !own || !other) return null;
  const ratio = other.value ? `${Number((own.value / other.value).toPrecision(3))}×` : "";
  const judged = figure.better && row.interface === base.interface;
  const [word, tone] = judged ? VERDICTS[verdict(own, other, figure) + 1] : [];
  return { text: [ratio, word].filter(Boolean).join(", "), tone: tone ?? "" };
}

/** @param {Row[]} rows @param {Figure} figure */
function figureRow(rows, figure) {
  const most = Math.max(...rows.map((row) => row.figures[figure.key]?.value ?? 0));
  const cells = rows.map((row) => {
    const value = row.figures[figure.key], found = against(row, rows[0], figure);
    const style = { "--share": String(value?.value / most || 0) };
    return h(
      "td",
      {},
      h(
        "div",
        { class: "spread" },
        h("span", {}, valueCell(value)),
        found?.text && chip(found.text, found.tone),
      ),
      value && h("div", { class: "bar", style }),
    );
  });
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, figure.label, h("small", {}, figure.meaning)),
    cells,
  );
}

/** @param {Setting} setting @param {Row[]} rows @param {Figure[]} figures @param {string[]} ids */
function sideBySide(setting, rows, figures, ids) {
  /** @param {Row} row @param {number} index */
  function head(row, index) {
    const others = ids.filter((id) => id !== row.id);
    /** @param {string} label @param {string[]} design */
    const action = (label, design) =>
      button(label, () => revisit({ design }), {
        class: "plain",
        "aria-label": `${label}: ${row.name}`,
      });
    return h(
      "th",
      { scope: "col" },
      h("div", {}, swatch(row.family), " ", nameLink(row, setting)),
      toolbar(
        index ? "" : "Baseline",
        index && action("Make baseline", [row.id, ...others]),
        action("Remove", others),
      ),
    );
  }
  /** @param {Content} title @param {(row: Row) => Content} cell */
  const line = (title, cell) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, title),
      rows.map((row) => h("td", {}, cell(row) || ABSENT)),
    );
  const groups = grouped(figures, (figure) => figure.group).map(([group, members]) =>
    h(
      "tbody",
      {},
      h(
        "tr",
        { class: "group" },
        h("th", { scope: "rowgroup", colspan: rows.length + 1 }, h("span", {}, group)),
      ),
      members.map((figure) => figureRow(rows, figure)),
    )
  );
  return scroller(
    "The designs side by side",
    h(
      "table",
      { class: rows.length > MOST_IN_SIGHT ? "compare" : "compare few" },
      h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Design"), rows.map(head))),
      h(
        "tbody",
        {},
        line("Interface", (row) => row.interface),
        line(["Security", h("small", {}, front.words.columns.security)], securityText),
        line("Notes", marks),
      ),
      groups,
    ),
  );
}

/** @param {Setting} setting @param {Row[]} rows @param {Figure[]} figures */
function asLatex(setting, rows, figures) {
  /** @param {Row} row @param {Figure} figure */
  const cell = (row, figure) =>
    [valueText(row.figures[figure.key]), against(row, rows[0], figure)?.text].filter(Boolean).join(
      ", ",
    );
  const marked = rows.filter((row) => row.marks.length);
  return latex({
    caption: `Designs on ${setting.title}. Ratios are over ${rows[0].name}.`,
    headings: [
      "Figure",
      ...rows.map((row) => signed({ ...row, signs: row.signs.replace("★", "") })),
    ],
    lines: [
      { cells: ["Interface", ...rows.map((row) => row.interface)] },
      { cells: ["Key/nonce/tag (bits)", ...rows.map(securityText)] },
      ...figures.map((figure) => ({
        cells: [figure.label, ...rows.map((row) => cell(row, figure))],
      })),
    ],
    notes: [
      ...marked.map((row) => `${row.name}: ${row.marks.join(", ")}.`),
      ...notesOf(rows),
      setting.ties,
    ],
  });
}

/** @param {Table} table @param {string[]} ids */
function adder(table, ids) {
  const options = table.rows.filter((row) => !ids.includes(row.id)).map((row) => ({
    value: row.id,
    text: `${signed(row)} (${row.interface})`,
    group: row.family,
  }));
  const menu = select("Add a design", options, "");
  const add = () => revisit({ design: [...ids, menu.querySelector("select").value] });
  return options.length &&
    h("div", { class: "adder" }, menu, button("Add", add, { id: "add", class: "button primary" }));
}

/** The tables that hold all these designs. @param {string[]} ids */
function holding(ids) {
  const held = ids.map((id) => front.designs.find((design) => design.id === id)?.tables ?? []);
  return front.tables.filter(({ id }) => held.every((tables) => tables.includes(id)));
}

/** @type {View} */
export async function compare(params, signal) {
  const ids = distinct(params.getAll("design")), whole = holding(ids);
  const setting = settingOf(params.get("table") ?? (ids.length ? whole[0]?.id : null));
  const table = await loadTable(setting);
  signal.throwIfAborted();
  pin({ table: setting.id });
  const rows = ids.flatMap((id) => table.rows.filter((row) => row.id === id));
  const absent = ids.filter((id) => !rows.some((row) => row.id === id));
  const figures = knownFigures(table.figures, rows), name = `${setting.id}-comparison`;
  const places = whole.map(({ id, title }) =>
    link(address("compare", { table: id }, params), `(${title})`)
  );
  const inPlot = address("explore", {
    table: setting.id,
    interface: rows[0]?.interface,
    design: ids,
  });

  const comparison = () => [
    toolbar(
      "This comparison",
      saveButton("CSV", `${name}.csv`, () => csv(rows.map((row) => ({ row, setting })), figures)),
      saveButton("LaTeX", `${name}.tex`, () => asLatex(setting, rows, figures)),
      bibtexLink(),
      linkButton(),
      h("a", { class: "button", href: inPlot }, "Show among all designs"),
    ),
    sideBySide(setting, rows, figures, ids),
    rowNotes(rows),
    small(setting.ties),
  ];
  const content = h(
    "div",
    { class: "page" },
    h(
      "div",
      { class: "heading" },
      h("h1", {}, "Compare"),
      h(
        "p",
        {},
        "Each ratio is over the first design. A difference within the flow's noise is a tie.",
      ),
    ),
    h("div", { class: "choices card" }, settingChoices(setting)),
    table.paragraphs.map((text) => notice(text)),
    absent.length && notice(
      `No record on ${setting.title}: ${absent.join(", ")}. `,
      places.length && ["All the chosen designs are in ", commas(places), ". "],
      button("Remove", () => revisit({ design: rows.map((row) => row.id) }), { class: "plain" }),
    ),
    distinct(rows.map((row) => row.interface)).length > 1 && notice(
      "These designs have different interfaces, so their figures count different logic.",
      " Across interfaces there are ratios, but no design is called better.",
    ),
    h(
      "section",
      { class: "card" },
      adder(table, ids),
      rows.length ? comparison() : h(
        "p",
        {},
        "Add two designs or more, or tick them in ",
        link(address("explore", { table: setting.id }), "Explore"),
        ".",
      ),
    ),
  );
  return { title: `Compare ${rows.map((row) => row.name).join(", ")}`.trim(), content };
}
