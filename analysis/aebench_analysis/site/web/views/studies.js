// The list of studies, and a study's page: its claims, and the tables and figures behind them.

import { address, designAddress } from "site/address.js";
import { chip, noteList } from "site/cells.js";
import { choice } from "site/chooser.js";
import { front, loadSection, lookUp } from "site/data.js";
import { card, definitions, grouped, h, link, scroller, small } from "site/dom.js";
import { bibtexLink, fileLinks, linkButton, methodsText, toolbar } from "site/export/downloads.js";
import { distinct, some } from "site/words.js";

// A name that two designs share leads to neither.
const BY_NAME = new Map(
  grouped(front.designs, (design) => design.name).map(([name, all]) => [name, !all[1] && all[0]]),
);

/** @param {Summary} summary */
const studyAddress = ({ id }) => address("study", { name: id });

/** @param {Summary} summary */
const verdicts = ({ verdicts, cautions }) => [
  verdicts.map(({ text, tone, count, meaning }) => [chip(`${text}: ${count}`, tone, meaning), " "]),
  cautions.length &&
  h("small", {}, `${cautions.length} with a caution: ${some(distinct(cautions), 2)}`),
];

/** With a link for each DOI. @param {string} text */
const credit = (text) =>
  text.split(/(doi:10\.\S*\w)/).map((part, index) =>
    index % 2 ? link(`https://doi.org/${part.slice(4)}`, part) : part
  );

/** @param {Summary} summary */
const verdictBar = ({ verdicts }) =>
  verdicts.length && h(
    "div",
    { class: "verdicts" },
    verdicts.map(({ tone, count }) => h("span", { class: tone, style: { flex: String(count) } })),
  );

/** @param {Summary[]} summaries */
function verdictMeanings(summaries) {
  const all = summaries.flatMap((summary) => summary.verdicts).filter(({ meaning }) => meaning);
  return definitions([...new Map(all.map(({ text, meaning }) => [text, meaning]))]);
}

/** @returns {Page} */
export function studies() {
  const run = front.sections.filter(({ study }) => study);
  const others = front.sections.filter(({ study }) => !study);
  const cards = grouped(run, ({ study }) => study).map(([, members]) =>
    card(
      members[0].title,
      members[0].credit && small(credit(members[0].credit)),
      h(
        "ul",
        { class: "runs" },
        members.map((summary) =>
          h(
            "li",
            {},
            link(studyAddress(summary), summary.where),
            verdictBar(summary),
            verdicts(summary),
          )
        ),
      ),
    )
  );
  const content = h(
    "div",
    { class: "page" },
    h(
      "div",
      { class: "heading" },
      h("h1", {}, "Studies"),
      h(
        "p",
        {},
        "A study measures a set of designs, and tests a paper's claims on them.",
        " Every verdict is computed from the records.",
        !run.length && " These records hold no run of a study.",
      ),
    ),
    h("div", { class: "pair" }, cards),
    run.some(({ verdicts }) => verdicts.length) &&
      card("What the verdicts mean", verdictMeanings(run)),
    others.length && card(
      "Across stages and clocks",
      h("ul", {}, others.map((summary) => h("li", {}, link(studyAddress(summary), summary.title)))),
    ),
  );
  return { title: "Studies", content };
}

/** The text, with a link for each word that is a design's name. @param {string} text @param {Setting} [setting] */
function linked(text, setting) {
  return (BY_NAME.has(text) ? [text] : text.split(/([^\s,;:()]+)/)).map((word) => {
    const design = BY_NAME.get(word);
    if (!design) return word;
    return link(designAddress(design, design.tables.includes(setting?.id) ? setting : null), word);
  });
}

/** @param {Sheet} sheet @param {Setting} [setting] */
function sheetTable({ name, caption, columns, rows }, setting) {
  /** @param {Sheet["rows"][number]["cells"][number]} cell @param {number} index */
  const cell = ({ text, detail, tone }, index) =>
    h(
      index ? "td" : "th",
      {
        scope: !index && "row",
        class: columns[index].kind,
        "data-heading": columns[index].heading,
      },
      tone ? chip(text, tone) : linked(text, setting),
      detail && h("small", {}, linked(detail, setting)),
    );
  const heads = columns.map(({ heading, kind }) => h("th", { scope: "col", class: kind }, heading));
  const bodies = grouped(rows, (row) => row.group).map(([group, members]) =>
    h(
      "tbody",
      {},
      group && h(
        "tr",
        { class: "group" },
        h("th", { scope: "rowgroup", colspan: columns.length }, h("span", {}, group)),
      ),
      members.map((row) => h("tr", { class: row.own && "own" }, row.cells.map(cell))),
    )
  );
  const kind = name === "claims" && "claims";
  return scroller(caption, h("table", { class: kind }, h("thead", {}, h("tr", {}, heads)), bodies));
}

/** The abbreviations that a table uses. @param {Sheet} sheet */
function termsOf({ caption, columns, rows }) {
  const cells = rows.flatMap((row) => row.cells.flatMap(({ text, detail }) => [text, detail]));
  const text = [caption, ...columns.map(({ heading }) => heading), ...cells].join(" ");
  return Object.entries(front.words.terms).filter(([term]) =>
    new RegExp(`(?<![\\w-])${term}(?![\\w-])`).test(text)
  );
}

/** @param {Download} plot */
function picture({ caption, files }) {
  const src = files.SVG ?? files.PNG;
  return src && h(
    "figure",
    { class: "card" },
    h("img", { src, alt: caption, loading: "lazy" }),
    toolbar("This figure", fileLinks(files)),
  );
}

/** @type {View} */
export async function study(params) {
  const summary = lookUp(front.sections, params.get("name"), "study");
  const { paragraphs, sheets, methods, downloads } = await loadSection(summary);
  const setting = front.tables.find(({ tech, stage }) =>
    tech === summary.tech && stage === summary.stage
  );
  const places = front.sections.filter(({ study }) => study && study === summary.study).map((
    other,
  ) => ({
    label: other.where,
    chosen: other === summary,
    meaning: other === summary && setting
      ? `${setting.meanings.tech} ${setting.meanings.stage}`
      : "",
    changes: { name: other.id },
  }));
  const tables = sheets.map((sheet, index) => {
    const [title] = sheet.caption.split(/[.:](?: |$)/);
    const claims = sheet.name === "claims";
    return card(
      claims ? "Claims and verdicts" : title,
      sheet.caption.length > title.length + 1 && small(sheet.caption),
      claims && [verdictBar(summary), h("p", {}, verdicts(summary))],
      sheetTable(sheet, setting),
      toolbar("This table", fileLinks(downloads.tables[index].files)),
      noteList(sheet.notes),
      claims && verdictMeanings([summary]),
      definitions(termsOf(sheet)),
    );
  });
  const content = h(
    "div",
    { class: "page" },
    h(
      "div",
      { class: "heading" },
      h("h1", {}, summary.title),
      summary.credit && h("p", {}, credit(summary.credit)),
      paragraphs.length && h("ul", { class: "notes" }, paragraphs.map((text) => h("li", {}, text))),
      toolbar("", linkButton(), bibtexLink()),
    ),
    places.length && h("div", { class: "choices card" }, choice("Measured on", places)),
    tables,
    h("div", { class: "pair" }, downloads.plots.map(picture)),
    methods && card("For a paper", methodsText(methods, downloads.methods)),
  );
  return { title: `${summary.title} ${summary.where}`.trim(), content };
}
