// Links to the report's files, and buttons that make a file of what a view shows.

import { securityText } from "site/cells.js";
import { front } from "site/data.js";
import { button, folded, h, small } from "site/dom.js";
import { csv } from "site/export/csv.js";
import { latex } from "site/export/latex.js";

const SHOWN_MS = 1500;

/** @param {string} name @param {string} href */
export const saveAddress = (name, href) => h("a", { href, download: name }).click();

/** @param {string} label @param {string} name @param {() => string} text */
export const saveButton = (label, name, text) =>
  button(label, () => saveAddress(name, URL.createObjectURL(new Blob([text()]))));

/** @param {string} label @param {() => string} text */
export function copyButton(label, text) {
  const control = button(label, async () => {
    try {
      await navigator.clipboard.writeText(text());
      control.textContent = "Copied";
      setTimeout(() => control.textContent = label, SHOWN_MS);
    } catch {
      prompt("The browser keeps this page from the clipboard. Copy it from here:", text());
    }
  }, { "aria-live": "polite" });
  return control;
}

export const linkButton = () => copyButton("Copy link", () => location.href);

/** @param {Record<string, string>} files */
export const fileLinks = (files) =>
  Object.entries(files).map(([form, href]) =>
    h("a", { class: "button", href, download: true }, form)
  );

/** @param {string} label @param {Content[]} controls */
export const toolbar = (label, ...controls) =>
  h("div", { class: "toolbar" }, label && h("span", {}, label), controls);

export const bibtexLink = () => front.files.BibTeX && fileLinks({ BibTeX: front.files.BibTeX });

/** Text to be copied. @param {string} label @param {string} text @param {Content[]} more */
export const snippet = (label, text, ...more) => [
  h("pre", {}, text),
  toolbar("", copyButton(label, () => text), more),
];

/** @param {Value} [value] */
export const valueText = (value) =>
  value ? value.text + (value.seeds ? ` (${value.seeds})` : "") : "–";

/**
 * CSV and LaTeX of a table with a row for each design, or for each of its settings.
 * @param {string} name
 * @param {() => {caption: string, figures: Figure[], lines: Parameters<typeof csv>[0],
 *   nameOf?: (line: Parameters<typeof csv>[0][number]) => string}} shown
 */
export function tableButtons(name, shown) {
  function asLatex() {
    const { caption, figures, lines, nameOf } = shown();
    return latex({
      caption,
      headings: [
        nameOf ? "Setting" : "Design",
        "Key/nonce/tag (bits)",
        ...figures.map((figure) => figure.label),
      ],
      lines: lines.map((line) => ({
        ...line.row,
        cells: [
          nameOf?.(line) ?? line.row.name,
          securityText(line.row),
          ...figures.map(({ key }) => valueText(line.row.figures[key])),
        ],
      })),
      notes: lines.some(({ row }) => row.algorithm?.misuseResistant)
        ? ["MR: misuse-resistant."]
        : [],
    });
  }
  return [
    saveButton("CSV", `${name}.csv`, () => csv(shown().lines, shown().figures)),
    saveButton("LaTeX", `${name}.tex`, asLatex),
  ];
}

/** @param {string} text @param {Download} download */
export const methodsText = (text, download) =>
  text && folded(
    "Methods paragraph",
    h("p", { class: "prose" }, text),
    toolbar("", copyButton("Copy", () => text), fileLinks(download.files), bibtexLink()),
  );

/** @param {string} title @param {Download[]} items */
export function fileList(title, items) {
  const lines = items.filter(({ files }) => Object.keys(files).length).map((item) =>
    h(
      "li",
      {},
      h("div", {}, h("b", {}, item.name), small(item.caption)),
      toolbar("", fileLinks(item.files)),
    )
  );
  return lines.length && folded(`${title} (${lines.length})`, h("ul", { class: "files" }, lines));
}
