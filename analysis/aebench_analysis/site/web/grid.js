// A table that DataTables sorts and pages. Its order and its page are kept in the address.

import { amend, current } from "site/address.js";
import { heading } from "site/cells.js";
import { loadDataTables } from "site/data.js";
import { h, scroller } from "site/dom.js";

const PAGE_LENGTH = 100, ARROW = 8;
const NAMES = new Intl.Collator("en", { numeric: true });

/** Rows that lack the figure come last in both directions.
 * @param {number} direction @returns {(a: Library, b: Library) => number} */
const ordering = (direction) => (a, b) => {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return direction * (typeof a === "string" ? NAMES.compare(a, b) : a - b);
};

/** @type {Library} */
let DataTable;

/** Must have ended before a grid is made. */
export async function prepareGrids() {
  DataTable ??= await loadDataTables();
  DataTable.type("lacking-last", { order: { asc: ordering(1), desc: ordering(-1) } });
}

/**
 * @template {{own: boolean}} R
 * @param {object} options
 * @param {string} options.label
 * @param {Column<R>[]} options.columns The first one names the row.
 * @param {R[]} options.rows
 * @param {string} options.sort A column's key, with `-` before it for a falling order.
 * @param {(shown: R[]) => void} [options.drawn]
 */
export function grid({ label, columns, rows, sort, drawn }) {
  const { params } = current();
  const [order = []] = [params.get("sort") ?? sort, sort].map((text) => [
    columns.findIndex((column) => column.order && column.key === text.replace(/^-/, "")),
    text.startsWith("-") ? "desc" : "asc",
  ]).filter(([index]) => index !== -1).map((found) => [found]);
  const pages = Math.ceil(rows.length / PAGE_LENGTH);
  const page = Math.max(1, Math.min(pages, parseInt(params.get("page")) || 1));

  const table = h("table", {}, h("thead", {}, h("tr", {}, columns.map(heading))));
  const node = h("div", { class: "grid" }, table);
  const api = new DataTable(table, {
    data: rows,
    columns: columns.map((column, index) => ({
      data: (/** @type {R} */ row) => row,
      type: "lacking-last",
      cellType: index ? "td" : "th",
      className: column.numeric ? "number" : "",
      orderable: Boolean(column.order),
      orderSequence: column.falling ? ["desc", "asc"] : ["asc", "desc"],
      ariaTitle: column.name,
      render: (/** @type {R} */ row, /** @type {string} */ use) =>
        use === "display" ? h("span", {}, column.cell(row)) : column.order?.(row) ?? null,
    })),
    createdRow: (/** @type {HTMLTableRowElement} */ line, /** @type {R} */ row) => {
      line.classList.toggle("own", row.own);
      line.cells[0].scope = "row";
    },
    order,
    orderMulti: false,
    orderDescReverse: false,
    orderClasses: true,
    searching: false,
    autoWidth: false,
    pageLength: PAGE_LENGTH,
    displayStart: (page - 1) * PAGE_LENGTH,
    layout: {
      topStart: null,
      topEnd: null,
      bottomStart: pages > 1 ? "info" : null,
      bottomEnd: pages > 1 ? { paging: { buttons: 5, firstLast: false } } : null,
    },
    language: { emptyTable: "No design fits.", info: "Rows _START_ to _END_ of _TOTAL_" },
  });
  const box = scroller(label);
  table.replaceWith(box);
  box.append(table);

  // On a narrow screen, the column that the address sorts by may be out of sight.
  requestAnimationFrame(() => {
    const cell = params.has("sort") && table.tHead.rows[0].cells[Number(order[0]?.[0])];
    if (cell) box.scrollLeft = cell.offsetLeft + cell.offsetWidth + ARROW - box.clientWidth;
  });

  const report = () => drawn?.(api.rows({ page: "current" }).data().toArray());
  api.on("draw", () => {
    const [[index, direction] = []] = api.order();
    const key = index === undefined ? null : (direction === "desc" ? "-" : "") + columns[index].key;
    amend({ sort: key, page: api.page() ? String(api.page() + 1) : null });
    box.scrollTop = 0;
    report();
  });
  report();
  return {
    node,
    /** @returns {R[]} */
    sorted: () => api.rows({ order: "applied" }).data().toArray(),
    /** DataTables holds on to a table until it is told this. What is shown stays. */
    forget: () => DataTable.settings.splice(DataTable.settings.indexOf(api.settings()[0]), 1),
  };
}
