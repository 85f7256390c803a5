// The method in brief, the site's terms, and how to cite it.

import { front, loadTable, settingOf } from "site/data.js";
import { card, definitions, h, small } from "site/dom.js";
import { bibtexLink, fileLinks, snippet, toolbar } from "site/export/downloads.js";

/** @type {View} */
export async function about() {
  const setting = front.lead && settingOf(front.lead);
  const table = setting && await loadTable(setting);
  const { signs, terms } = front.words;
  const ties = [...new Set(front.tables.map((setting) => setting.ties))];
  const content = h(
    "div",
    { class: "page" },
    h(
      "div",
      { class: "heading" },
      h("h1", {}, "About these figures"),
      h(
        "p",
        {},
        "aebench benchmarks hardware for authenticated encryption with associated data (AEAD).",
        " Every design gets the same tools and constraints, and no setting is tuned for one.",
        " A design's page has the command that makes its figures again.",
      ),
    ),
    h(
      "div",
      { class: "pair" },
      table?.methods && card(
        "Method",
        small(`For ${setting.title}. Every table in Explore has its own paragraph.`),
        h("p", { class: "prose" }, table.methods),
        toolbar("", fileLinks(table.downloads.methods.files)),
      ),
      h(
        "div",
        {},
        card(
          "Cite",
          small(
            "Name the technology, stage and interface with each figure.",
            " The BibTeX file also credits the authors of every outside core.",
          ),
          snippet("Copy BibTeX", front.bibtex, bibtexLink()),
          front.files.LaTeX && toolbar(
            "A document of all tables, to compile in the report's folder",
            fileLinks({ LaTeX: front.files.LaTeX }),
          ),
        ),
        card("Ties", ...ties.map((text) => h("p", {}, text))),
        card("Signs after a name", definitions(Object.entries(signs))),
      ),
    ),
    card("Terms", definitions(Object.entries(terms))),
    front.notices.length &&
      card("Notices", h("ul", {}, front.notices.map((text) => h("li", {}, text)))),
  );
  return { title: "About", content };
}
