// The parts of a design's page that tell of one run.

import { chip, plainTable } from "site/cells.js";
import { card, definitions, folded, h, link, notice, small } from "site/dom.js";
import { fileLinks, saveButton, snippet, toolbar } from "site/export/downloads.js";

/** @param {number} share @param {number} start */
const bar = (share, start = 0) =>
  h("div", { class: "bar", style: { "--share": String(share), "--start": String(start) } });

/** @param {Run} run @param {Design} design */
export function layout(run, design) {
  if (run.unreadable) return card("Layout", notice(`${run.unreadable} could not be read.`));
  return run.layout && card(
    "Layout",
    h("img", { class: "layout", src: run.layout, alt: `The layout of ${design.name}` }),
    toolbar("", fileLinks({ PNG: run.layout })),
  );
}

/** @param {Run} run @param {Table} table */
export function modules({ modules, moduleFigure }, table) {
  /** @param {Share} part */
  const cell = ({ text, share }) => [`${text} (${(100 * share).toFixed(1)}%)`, bar(share)];
  const file = table.downloads.plots.find(({ name }) => name === moduleFigure);
  return modules && card(
    "Area and power by module",
    plainTable("Modules", [
      { key: "name", name: "Module", cell: (row) => row.name },
      { key: "area", name: "Area", unit: "µm²", cell: (row) => cell(row.area) },
      { key: "power", name: "Power", unit: "mW", cell: (row) => cell(row.power) },
    ], modules.rows),
    small("A module is a part of the RTL's hierarchy. ", modules.basis),
    file && toolbar("", fileLinks(file.files)),
  );
}

/** @param {Run} run */
export function criticalPath({ path }) {
  if (!path) return null;
  const first = path.points[0].arrival, span = path.points.at(-1).arrival - first || 1;
  const steps = path.points.map((point, index) => {
    const before = path.points[index - 1]?.arrival ?? first;
    return { ...point, bar: bar((point.arrival - before) / span, (before - first) / span) };
  });
  return card(
    "Critical path",
    plainTable("Critical path", [
      { key: "pin", name: "Pin", unit: "and cell", cell: (s) => [s.pin, h("small", {}, s.cell)] },
      { key: "at", name: "Arrival", unit: "ns", numeric: true, cell: (s) => s.arrival.toFixed(3) },
      { key: "delay", name: "Delay", cell: (step) => step.bar },
    ], steps),
    small(`The slowest path, which sets Fmax; seed ${path.seed}.`),
  );
}

/** @param {Run} run @param {Row} row */
export function checks({ records }, row) {
  const parts = records.map(({ seed, error, checks, provenance }, index) => {
    const content = [
      error && h("pre", { class: "bad" }, error),
      definitions(checks, "figures"),
      folded("Tools and fingerprints", definitions(provenance, "figures")),
    ];
    const title = `Seed ${seed}${error ? ": failed" : ""}`;
    return index ? folded(title, content) : [records[1] && h("h3", {}, title), content];
  });
  const verdict = row.failed
    ? chip("failed", "bad")
    : row.waived
    ? chip(row.marks.find((mark) => mark.endsWith("(waived)")), "bad")
    : chip("no test waived", "good");
  return card("Checks and waivers", h("p", {}, verdict), parts);
}

/** @param {Run} run */
export function lacking(run) {
  const parts = Object.entries({
    "layout picture": run.layout ?? run.unreadable,
    "breakdown by module": run.modules,
    "critical path": run.path,
  }).filter(([, held]) => !held).map(([name]) => name);
  return parts.length && small(`This record has no ${parts.join(" and no ")}.`);
}

/** @param {Source} source */
export function source({ builtIn, text, link: href, bibtex }) {
  const unnamed = builtIn
    ? "A built-in design: its RTL, model and known answers come with aebench."
    : "The record names no source.";
  return card(
    "Source",
    h("p", {}, text ?? unnamed),
    href && h("p", {}, link(href, "The core's repository")),
    bibtex
      ? snippet("Copy BibTeX", bibtex, saveButton("BibTeX", "core.bib", () => bibtex))
      : h("p", {}, link("#/about", "How to cite these figures")),
  );
}

/** @param {Run} run @param {Row} row */
export const reproduction = ({ commands, source }, row) =>
  card(
    "Reproduce it",
    snippet("Copy command", commands.join("\n")),
    source.builtIn === false && small(
      "The core's manifest, design.toml, is not part of this report. ",
      h("code", {}, "aebench new"),
      " drafts one from the RTL.",
    ),
    row.stale && small("The record is stale, so this may give other figures."),
  );
