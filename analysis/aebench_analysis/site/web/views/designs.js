// Every design of the report, whichever tables it is in.

import { amend, current, designAddress } from "site/address.js";
import { ABSENT, swatch } from "site/cells.js";
import { front, settingOf } from "site/data.js";
import { definitions, fill, grouped, h, link } from "site/dom.js";
import { searchField } from "site/filter_panel.js";
import { search } from "site/filters.js";
import { grid, prepareGrids } from "site/grid.js";
import { count, distinct, some } from "site/words.js";

/** @param {Design} design */
const stages = (design) =>
  grouped(design.tables.map(settingOf), (setting) => setting.tech)
    .map(([tech, settings]) => `${tech}: ${distinct(settings.map((s) => s.stage)).join(", ")}`)
    .join("; ");

/** @type {Column<Design>[]} */
const COLUMNS = [
  {
    key: "design",
    name: "Design",
    order: (design) => design.name,
    cell: (design) => [link(designAddress(design), design.name), design.own && " ★"],
  },
  {
    key: "family",
    name: "Family",
    meaning: front.words.columns.family,
    order: (design) => design.family,
    cell: (design) => [swatch(design.family), " ", design.family],
  },
  { key: "interface", name: "Interface", order: (d) => d.interface, cell: (d) => d.interface },
  { key: "stages", name: "Measured on", cell: (design) => stages(design) || ABSENT },
];
if (front.designs.some((design) => design.authors.length)) {
  COLUMNS.push({
    key: "authors",
    name: "Outside authors",
    meaning: "Who wrote a core that is not part of aebench.",
    order: (design) => design.authors[0] ?? null,
    cell: (design) => some(design.authors, 2),
  });
}

/** @type {View} */
export async function designs(_, signal) {
  await prepareGrids();
  signal.throwIfAborted();
  const holder = h("div"), tally = h("h2", { "aria-live": "polite" });
  /** @type {ReturnType<typeof grid<Design>>} */
  let sorter;
  signal.addEventListener("abort", () => sorter?.forget());

  function refresh() {
    const rows = front.designs.filter(search(current().params.get("search") ?? ""));
    sorter?.forget();
    sorter = grid({ label: "Designs", columns: COLUMNS, rows, sort: "design" });
    fill(holder, sorter.node);
    fill(tally, count(rows.length, "design"));
  }
  refresh();

  const field = searchField((changes, typing) => {
    amend({ ...changes, page: null }, typing);
    refresh();
  });
  const terms = front.tables.flatMap((setting) => [
    ...setting.interfaces.map(({ name, meaning }) => [name, meaning]),
    [setting.stage, setting.meanings.stage],
  ]).filter(([, meaning]) => meaning).reverse();
  const content = h(
    "div",
    { class: "page" },
    h(
      "div",
      { class: "heading" },
      h("h1", {}, "Designs"),
      h(
        "p",
        {},
        "A design is one hardware core of one algorithm. What follows an @ names a variant.",
        front.designs.some((design) => design.own) && " ★ marks your own.",
      ),
    ),
    h(
      "section",
      { class: "card" },
      h("div", { class: "spread" }, tally, field),
      holder,
      definitions([...new Map(terms.map(([term, text]) => [term, text]))]),
    ),
  );
  return { title: "Designs", content };
}
