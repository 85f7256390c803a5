// How a design's name, figures and marks are shown, wherever they stand.

import { designAddress } from "site/address.js";
import { familyOf, front } from "site/data.js";
import { definitions, folded, h, link, scroller } from "site/dom.js";
import { distinct } from "site/words.js";

export const ABSENT = "–";
const MOST_OPEN_NOTES = 6;
const { columns: MEANINGS, signs: SIGNS } = front.words;

/** The marker that the family has in plots. @param {string} title */
export function swatch(title) {
  const { colour, marker } = familyOf(title);
  return h("span", { class: "swatch", "data-marker": marker, style: { "--colour": colour } });
}

/** @param {Row} row */
export const signs = (row) =>
  row.signs && h(
    "span",
    {
      class: row.waived ? "signs bad" : "signs",
      "data-tip": [...row.signs].map((sign) => `${sign} ${SIGNS[sign]}`).join("; "),
    },
    `\u00a0${row.signs}`,
  );

/** @param {string} name */
const breakable = (name) => name.split(/(?=@)/).map((part, index) => [index && h("wbr"), part]);

/** @param {Row} row @param {Setting} [setting] */
export const nameLink = (
  row,
  setting,
) => [link(designAddress(row, setting), breakable(row.name)), signs(row)];

/** @param {Value} [value] */
export const valueCell = (value) =>
  value ? [value.text, value.seeds && h("small", {}, value.seeds)] : ABSENT;

/** @param {string} mark @returns {Tone} */
const toneOf = (mark) => /^fail/.test(mark) ? "bad" : mark === "stale" ? "unsure" : "";

/** @param {Content} text @param {Tone} tone @param {string} [tip] */
export const chip = (text, tone, tip) =>
  h("span", { class: `chip ${tone}`, "data-tip": tip || null }, text);

/** @param {Row} row */
export const marks = (row) =>
  row.marks.length && h(
    "span",
    { class: "chips", "data-tip": row.notes.join(" ") },
    row.marks.map((mark) => [chip(mark, toneOf(mark)), " "]),
  );

/** @param {Row} row */
export const securityText = (row) => row.security + (row.algorithm?.misuseResistant ? " MR" : "");

/** @param {Figure} figure @returns {Column<Row>} */
export const figureColumn = (figure) => ({
  ...figure,
  numeric: true,
  falling: figure.better > 0,
  order: (row) => row.figures[figure.key]?.value ?? null,
  cell: (row) => valueCell(row.figures[figure.key]),
});

/** @type {Record<"rank" | "security" | "marks", Column<Row>>} */
export const COLUMNS = {
  rank: {
    key: "rank",
    name: "Rank",
    meaning: MEANINGS.rank,
    numeric: true,
    order: (row) => row.rank?.value ?? null,
    cell: (row) => row.rank?.text ?? ABSENT,
  },
  security: {
    key: "security",
    name: "Security",
    unit: "key/nonce/tag",
    meaning: MEANINGS.security,
    falling: true,
    order: (row) => row.algorithm && row.algorithm.key + row.algorithm.tag / 1e6,
    cell: securityText,
  },
  marks: { key: "notes", name: "Notes", meaning: MEANINGS.marks, cell: marks },
};

/** @template R @param {Column<R>} column */
export const heading = ({ name, unit, meaning, numeric }) =>
  h(
    "th",
    { scope: "col", class: numeric && "number", "data-tip": meaning },
    h("span", {}, name, unit && [" ", h("small", {}, unit)]),
  );

/** A short table, which is not sorted or paged.
 * @template R @param {string} label @param {Column<R>[]} columns @param {R[]} rows */
export function plainTable(label, columns, rows) {
  /** @param {R} row */
  const cells = (row) =>
    columns.map(({ cell, numeric }, index) =>
      h(index ? "td" : "th", { scope: !index && "row", class: numeric && "number" }, cell(row))
    );
  return scroller(
    label,
    h(
      "table",
      {},
      h("thead", {}, h("tr", {}, columns.map(heading))),
      h("tbody", {}, rows.map((row) => h("tr", {}, cells(row)))),
    ),
  );
}

/** @template R @param {Column<R>[]} columns */
export const meanings = (columns) =>
  definitions(
    columns.filter((column) => column.meaning)
      .map(({ name, unit, meaning }) => [unit ? `${name} (${unit})` : name, meaning]),
  );

/** @param {Row[]} rows */
export const signLegend = (rows) =>
  Object.entries(SIGNS).filter(([sign]) => rows.some((row) => row.signs.includes(sign)))
    .map(([sign, words]) => `${sign} ${words}`).join("; ");

/** Each note once. Those on stale records become one, with all their reasons.
 * @param {{notes?: string[]}[]} rows */
export function notesOf(rows) {
  const notes = distinct(rows.flatMap((row) => row.notes ?? []));
  const stale = notes.map((note) => /^(Stale: .*since: )(.*)\.$/s.exec(note)).filter(Boolean);
  const reasons = distinct(stale.flatMap((found) => found[2].split(", "))).sort().join(", ");
  const others = notes.filter((note) => !stale.some((found) => found[0] === note));
  return stale.length ? [`${stale[0][1]}${reasons}.`, ...others] : others;
}

/** @param {string[]} notes */
export function noteList(notes) {
  const list = h("ul", { class: "notes" }, notes.map((note) => h("li", {}, note)));
  if (notes.length > MOST_OPEN_NOTES) return folded(`${notes.length} notes on these rows`, list);
  return notes.length && list;
}

/** @param {Row[]} rows */
export const rowNotes = (rows) => [
  signLegend(rows) && h("p", { class: "small" }, `${signLegend(rows)}.`),
  noteList(notesOf(rows)),
];
