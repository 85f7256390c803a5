"use strict";
// Without this script the page shows all sections, one after the other.
const sections = [...document.querySelectorAll("section")];

function showSection() {
  const chosen = sections.find((section) => "#" + section.id === location.hash) ?? sections[0];
  for (const section of sections) section.hidden = section !== chosen;
  for (const link of document.querySelectorAll("nav a")) {
    if (link.hash === "#" + chosen.id) link.setAttribute("aria-current", "page");
    else link.removeAttribute("aria-current");
  }
}

// A user's own core may have a built-in design's name.
const keyOf = (element, name) => `${element.classList.contains("own")} ${name}`;

// A table's rows of designs, each with the row that heads its family.
function readRows(table) {
  const rows = [];
  let heading = null;
  for (const element of table.tBodies[0].rows) {
    if (element.classList.contains("group")) heading = element;
    else rows.push({ element, heading, design: keyOf(element, element.cells[0].textContent) });
  }
  return rows;
}

// Rows without a figure stay last in both directions.
function sorted(rows, header) {
  const sign = header.ariaSort === "ascending" ? 1 : -1;
  const cell = (row) => row.element.cells[header.cellIndex];
  const value = (row) => parseFloat(cell(row).dataset.value ?? cell(row).textContent);
  return [...rows].sort((a, b) => {
    if (!header.classList.contains("number")) {
      return sign * cell(a).textContent.localeCompare(cell(b).textContent);
    }
    return isNaN(value(a)) - isNaN(value(b)) || sign * (value(a) - value(b)) || 0;
  });
}

function enliven(section, filters) {
  const [search, choice, count] = filters.querySelectorAll("input, select, output");
  const tables = [...section.querySelectorAll("table[data-name]")].map((table) => [table, readRows(table)]);
  const details = [...section.querySelectorAll("details")].map((d) => [keyOf(d, d.dataset.design), d]);
  const everyRow = tables[0][1];

  function matches({ element, heading }) {
    const cells = [...element.querySelectorAll(".name, .prose"), heading];
    const text = cells.map((cell) => cell.textContent).join(" ").toLowerCase();
    const words = search.value.toLowerCase().split(/\s+/);
    const interfaceFits = !choice.value || element.cells[1].textContent === choice.value;
    return interfaceFits && words.every((word) => text.includes(word));
  }

  function refresh() {
    const kept = new Set(everyRow.filter(matches).map((row) => row.design));
    for (const [table, rows] of tables) {
      const header = table.querySelector("th[aria-sort]");
      const shown = rows.filter((row) => kept.has(row.design));
      const elements = header
        ? sorted(shown, header).map((row) => row.element)
        : new Set(shown.flatMap((row) => [row.heading, row.element]));
      table.tBodies[0].replaceChildren(...elements);
    }
    for (const [design, element] of details) element.hidden = !kept.has(design);
    count.textContent = `${kept.size} of ${new Set(everyRow.map((row) => row.design)).size} designs`;
  }

  for (const [table, rows] of tables) {
    for (const header of table.tHead.rows[0].cells) {
      header.addEventListener("click", () => {
        const next = header.ariaSort === "ascending" ? "descending" : header.ariaSort ? null : "ascending";
        table.querySelector("th[aria-sort]")?.removeAttribute("aria-sort");
        if (next) header.setAttribute("aria-sort", next);
        refresh();
      });
    }
    for (const { element, design } of rows) {
      const link = Object.assign(document.createElement("a"), { textContent: element.cells[0].textContent });
      link.addEventListener("click", () => {
        const points = details.filter(([key]) => key === design).map(([, point]) => point);
        for (const point of points) point.open = true;
        points[0].scrollIntoView({ block: "center" });
      });
      element.cells[0].replaceChildren(link);
    }
  }
  filters.addEventListener("input", refresh);
  filters.hidden = false;
  refresh();
}

for (const filters of document.querySelectorAll(".filters")) enliven(filters.closest("section"), filters);
addEventListener("hashchange", showSection);
showSection();
