// One design: its figures everywhere, and the details of one of its runs.

import { address, designAddress, pin } from "site/address.js";
import {
  COLUMNS,
  figureColumn,
  marks,
  meanings,
  noteList,
  plainTable,
  rowNotes,
  signs,
  swatch,
  valueCell,
} from "site/cells.js";
import { settingChoices } from "site/chooser.js";
import {
  defaultsOf,
  front,
  knownFigures,
  loadDesign,
  loadTable,
  lookUp,
  settingOf,
} from "site/data.js";
import { card, definitions, grouped, h, link, notice, small } from "site/dom.js";
import { linkButton, tableButtons, toolbar } from "site/export/downloads.js";
import { curveCard } from "site/views/design_curve.js";
import * as details from "site/views/design_details.js";
import { commas, distinct } from "site/words.js";

/** @typedef {{run: Run, setting: Setting, table: Table, row: Row}} Place */

const MOST_RELATIVES = 5;

/** @param {Row} row */
function securityWords({ algorithm, security }) {
  return algorithm &&
    `Key/nonce/tag of ${security} bits${algorithm.misuseResistant ? ", misuse-resistant" : ""}`;
}

/** @param {Place} place */
function tiles({ table, row }) {
  const figures = knownFigures(defaultsOf(table, row.interface, "columns"), [row])
    .filter(({ key }) => !row.figures[/(.*)_without_glitches$/.exec(key)?.[1]]);
  const peers = table.rows.filter((other) => other.interface === row.interface && other.rank);
  /** @param {string} name @param {string} meaning @param {string} text @param {string} unit @param {string} [more] */
  const tile = (name, meaning, text, unit, more) =>
    h(
      "div",
      { class: "tile" },
      h("h2", { "data-tip": meaning }, name),
      h("p", { class: "big" }, text, " ", h("small", {}, unit)),
      more && small(more),
    );
  return h(
    "div",
    { class: "tiles narrow" },
    figures.map(({ key, name, meaning, unit }) => {
      const { text, seeds } = row.figures[key];
      return tile(name, meaning, text, unit, seeds && `${seeds} over seeds`);
    }),
    row.rank && tile("Rank", COLUMNS.rank.meaning, row.rank.text, `of ${peers.length}`),
  );
}

/** A table for each technology, since the figures of two are not to be compared.
 * @param {Design} design @param {Place[]} places */
function everyTarget(design, places) {
  /** @param {{setting: Pick<Setting, "stage" | "point">}} place */
  const nameOf = ({ setting }) => `${setting.stage}, ${setting.point}`;
  const parts = grouped(places, ({ setting }) => setting.tech).map(([tech, members]) => {
    const rows = members.map(({ row }) => row);
    const usual = members.flatMap(({ table, row }) => defaultsOf(table, row.interface, "columns"));
    const figures = knownFigures([...new Map(usual.map((f) => [f.key, f])).values()], rows);
    const ofRows = [...figures.map(figureColumn), COLUMNS.marks];
    /** @type {Column<Place>[]} */
    const columns = [
      {
        key: "setting",
        name: "Stage and operating point",
        cell: (
          place,
        ) => [link(designAddress(design, place.setting), nameOf(place)), signs(place.row)],
      },
      ...ofRows.map(({ order: _, cell, ...column }) => ({
        ...column,
        cell: (/** @type {Place} */ place) => cell(place.row),
      })),
    ];
    const caption = `${design.name} on ${tech}; interface ${design.interface}.`;
    const content = [
      h("h3", {}, tech),
      small(members[0].setting.meanings.tech),
      plainTable(`Figures on ${tech}`, columns, members),
      toolbar(
        "",
        tableButtons(members[0].setting.id, () => ({ caption, figures, lines: members, nameOf })),
      ),
    ];
    return { content, ofRows };
  });
  const explained = new Map(parts.flatMap((part) => part.ofRows).map((c) => [c.key, c]));
  return card(
    "On every target",
    parts.map((part) => part.content),
    rowNotes(places.map(({ row }) => row)),
    meanings([...explained.values()]),
  );
}

/** @param {Place} place */
function allFigures({ setting, table, row }) {
  const figures = knownFigures(table.figures, [row]);
  const groups = grouped(figures, (figure) => figure.group).map(([group, members]) =>
    h(
      "div",
      {},
      h("h3", {}, group),
      definitions(
        members.map(({ key, label, meaning }) => [
          h("span", { "data-tip": meaning, tabindex: 0 }, label),
          valueCell(row.figures[key]),
        ]),
        "figures",
      ),
    )
  );
  const shown = () => ({ caption: `${setting.title}.`, figures, lines: [{ row, setting }] });
  return figures.length && card(
    "All figures",
    h("div", { class: "flowing" }, groups),
    toolbar("All its figures", tableButtons(setting.id, shown)),
  );
}

/** @param {Place} place */
function actions({ setting, table, row }) {
  const peers = table.rows.filter((other) => other !== row && other.interface === row.interface);
  const relatives = peers.filter((other) => other.family === row.family).slice(0, MOST_RELATIVES);
  /** @param {string} label @param {string} view @param {Changes} changes */
  const go = (label, view, changes) =>
    h("a", { class: "button", href: address(view, { table: setting.id, ...changes }) }, label);
  return toolbar(
    "",
    go("Compare with…", "compare", { design: row.id }),
    relatives.length &&
      go("Compare with its family", "compare", { design: [row, ...relatives].map(({ id }) => id) }),
    go("Show among all designs", "explore", { interface: row.interface, design: row.id }),
    linkButton(),
  );
}

/** @type {View} */
export async function design(params, signal) {
  const design = lookUp(front.designs, params.get("name"), "design");
  const page = await loadDesign(design);
  const places = await Promise.all(design.tables.map(async (id) => {
    const setting = settingOf(id), table = await loadTable(setting);
    const run = page.runs.find((run) => run.table === id);
    return { run, setting, table, row: lookUp(table.rows, design.id, "row") };
  }));
  signal.throwIfAborted();
  const wanted = params.get("table");
  const place = places.find(({ setting }) => setting.id === wanted) ??
    places.find(({ row }) => !row.failed) ?? places[0];
  if (place) pin({ table: place.setting.id });
  const row = place?.row ?? page.curves[0]?.rows[0];
  const kind = place?.setting.interfaces.find(({ name }) => name === row.interface);
  const facts = [
    [swatch(design.family), " ", design.family],
    h(
      "span",
      { "data-tip": kind?.meaning || null },
      `Interface ${row?.interface ?? design.interface}`,
    ),
    row && securityWords(row),
    design.authors.length && `By ${design.authors.join(", ")}`,
  ];
  const studies = page.studies.map((id) => lookUp(front.sections, id, "study"));

  const content = h(
    "div",
    { class: "page" },
    h(
      "div",
      { class: "heading" },
      h("h1", {}, design.name, place && signs(row)),
      h("ul", { class: "facts" }, facts.filter(Boolean).map((fact) => h("li", {}, fact))),
      place && actions(place),
    ),
    place && [
      h(
        "div",
        { class: "choices card" },
        settingChoices(place.setting, places.map((p) => p.setting)),
      ),
      wanted && wanted !== place.setting.id &&
      notice(`This design has no record in “${wanted}”, so ${place.setting.title} is shown.`),
      place.table.paragraphs.map((text) => notice(text)),
      tiles(place),
      row.marks.length && h("div", { class: "marked" }, marks(row), noteList(row.notes)),
      everyTarget(design, places),
    ],
    page.curves.map((curve) => curveCard(curve, signal)),
    place && [
      h("h2", { class: "large heading" }, `On ${place.setting.title}`),
      h(
        "div",
        { class: "pair" },
        details.layout(place.run, design),
        details.modules(place.run, place.table),
        details.criticalPath(place.run),
        details.checks(place.run, row),
      ),
      details.lacking(place.run),
      allFigures(place),
    ],
    h(
      "div",
      { class: "pair" },
      details.source(place?.run.source ?? page.source),
      place && details.reproduction(place.run, row),
    ),
    studies.length && card(
      "In studies",
      h(
        "p",
        {},
        commas(
          distinct(studies).map(({ id, title, where }) =>
            link(address("study", { name: id }), `${title} (${where})`)
          ),
        ),
      ),
    ),
  );
  return { title: design.name, content };
}
