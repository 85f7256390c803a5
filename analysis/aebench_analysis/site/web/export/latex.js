// LaTeX that needs only booktabs, in floats that fit the full width of a two-column page.

import { notesOf } from "site/cells.js";
import { front } from "site/data.js";
import { distinct, wrapped } from "site/words.js";

// In characters and lines of an 8-point font.
const PAGE_WIDTH = 104, PAGE_LINES = 58, NOTE_WIDTH = 110;
const NAME_WIDTH = 30, HEADING_WIDTH = 13, GAP = 2;
const MOST_WAITING = 8; // LaTeX holds only so many floats that it has not yet placed.

/** @param {string} character */
function escaped(character) {
  const code = character.codePointAt(0).toString(16).toUpperCase().padStart(4, "0");
  return front.latex[character] ?? (/[ -~]/.test(character) ? character : `{[}U+${code}]`);
}

/** As latex.py, whose table of characters this uses. @param {string} text */
function tex(text) {
  const words = text.normalize("NFC").replace(/\p{C}/gu, " ").split(" ");
  return words.map((word) => {
    const parts = [...word.matchAll(/(?<twin>-(?=-))|./gsu)]
      .map((found) => found.groups.twin ? "-{}" : escaped(found[0]));
    return parts.join(printed(word) > NAME_WIDTH / 2 + 8 ? "\\allowbreak{}" : "");
  }).join(" ");
}

/** How many characters wide a text is. One that LaTeX lacks is spelt out. @param {string} text */
const printed = (text) =>
  [...text].reduce((sum, character) => sum + (escaped(character).includes("U+") ? 12 : 1), 0);

/** @param {string} heading */
const headingLines = (heading) =>
  wrapped(heading, HEADING_WIDTH).flatMap((line) => line.match(/.{1,18}(?:[-@]|$)|.{1,16}/gsu));

/** Cuts items into runs whose cost is within a budget.
 * @template T @param {T[]} items @param {(run: T[]) => boolean} fits */
function runs(items, fits) {
  /** @type {T[][]} */
  const found = [[]];
  for (const item of items) {
    if (found.at(-1).length && !fits([...found.at(-1), item])) found.push([]);
    found.at(-1).push(item);
  }
  return found;
}

/** @param {Export} table */
function columnRuns({ headings, lines }) {
  const widths = headings.map((heading, index) =>
    GAP + Math.max(
      ...[...headingLines(heading), ...lines.map((line) => line.cells[index])].map(printed),
    )
  );
  const room = PAGE_WIDTH - NAME_WIDTH - GAP;
  const figures = [...headings.keys()].slice(1);
  return runs(figures, (run) => run.reduce((sum, index) => sum + widths[index], 0) <= room);
}

/** @param {string[]} texts @param {number} width */
const height = (texts, width) =>
  texts.reduce((sum, text) => sum + Math.ceil(printed(text) / width), 0);

/** @param {Export} table @param {Export["lines"]} lines @param {number[]} columns @param {string} end */
function float({ caption, headings, notes }, lines, columns, end) {
  const marks = distinct(lines.flatMap((line) => line.marks ?? []));
  /** @param {string[]} own */
  const raised = (own) => `\\textsuperscript{${own.map((m) => letter(marks.indexOf(m))).join()}}`;
  /** @param {string[]} cells */
  const row = (cells) => `${cells.join(" & ")} \\tabularnewline`;
  /** @param {Export["lines"][number]} line */
  const name = ({ cells, marks, citation: key }) =>
    `\\raggedright ${tex(cells[0])}${marks?.length ? raised(marks) : ""}` +
    // Without the BibTeX file, \cite would print a question mark.
    (key ? `\\ifcsname b@${key}\\endcsname~\\cite{${key}}\\else\\nocite{${key}}\\fi` : "");
  /** @param {number} index */
  const stacked = (index) =>
    `\\begin{tabular}[b]{@{}r@{}}${headingLines(headings[index]).map(tex).join("\\\\")}` +
    "\\end{tabular}";
  const legend = marks.map((mark) => `${raised([mark])}\\,${tex(mark)}`).join("; ");
  return [
    "\\begin{table*}[tp]",
    `\\caption{${tex(caption + end)}}`,
    "\\smallskip\\centering\\fontsize{8}{9.6}\\selectfont\\setlength{\\tabcolsep}{4pt}",
    `\\begin{tabular}{@{}p{${4.4 * NAME_WIDTH}pt}${"r".repeat(columns.length)}@{}}`,
    "\\toprule",
    row([tex(headings[0]), ...columns.map(stacked)]),
    "\\midrule",
    ...lines.map((line) => row([name(line), ...columns.map((index) => tex(line.cells[index]))])),
    "\\bottomrule",
    "\\end{tabular}",
    "\\par\\smallskip\\raggedright\\fontsize{7}{8.4}\\selectfont",
    ...[legend && `${legend}.`, ...[...notes, ...notesOf(lines)].map(tex)].filter(Boolean)
      .map((note) => `${note}\\par`),
    "\\end{table*}",
  ];
}

/** @param {number} index @returns {string} */
const letter = (index) =>
  (index < 26 ? "" : letter(Math.floor(index / 26) - 1)) + String.fromCharCode(97 + index % 26);

/** @param {Export} table */
export function latex(table) {
  /** @param {Export["lines"]} run */
  const fits = (run) =>
    height(run.map((line) => line.cells[0]), NAME_WIDTH - 4) +
        height([table.caption, ...table.notes, ...notesOf(run)], NOTE_WIDTH) <= PAGE_LINES - 8;
  const parts = columnRuns(table).flatMap((columns) =>
    runs(table.lines, fits).map((lines) => ({ lines, columns }))
  );
  return parts.flatMap(({ lines, columns }, index) => [
    ...float(table, lines, columns, parts[1] ? ` Part ${index + 1} of ${parts.length}.` : ""),
    ...((index + 1) % MOST_WAITING ? [] : ["\\clearpage"]),
  ]).join("\n") + "\n";
}
