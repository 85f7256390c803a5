// A design's figures against its clock.

import { amend, current } from "site/address.js";
import { COLUMNS, figureColumn, meanings, plainTable, rowNotes, signs } from "site/cells.js";
import { figuresOf } from "site/data.js";
import { card, folded, h, notice, select, small } from "site/dom.js";
import { snippet, tableButtons, toolbar } from "site/export/downloads.js";
import { figureOptions } from "site/filter_panel.js";
import { canvas } from "site/plot/canvas.js";
import { marksSentence, wantsLog } from "site/plot/panel.js";

/** @param {Curve} curve @param {AbortSignal} signal */
function curvePlot(curve, signal) {
  const [clock, ...figures] = curve.figures, parameter = `y.${curve.tech}.${curve.stage}`;
  const { node, show, buttons } = canvas(signal);
  const chosen = () => figuresOf(figures, [current().params.get(parameter)])[0] ?? figures[0];

  function draw() {
    const figure = chosen();
    const rows = curve.rows.filter((row) => row.figures[clock.key] && row.figures[figure.key]);
    const [x, y] = [clock, figure].map((figure) => ({ figure, log: wantsLog(rows, figure) }));
    const caption =
      `${figure.label} of ${curve.rows[0].name} against its clock, on ${curve.title}.` +
      marksSentence(rows);
    show({ rows, x, y, picked: new Set([curve.best]), bars: true, names: false, caption });
  }
  draw();

  const menu = select(`Figure on ${curve.title}`, figureOptions(figures), chosen().key, (key) => {
    amend({ [parameter]: key });
    draw();
  });
  return [h("div", { class: "controls" }, menu, toolbar("This plot", buttons)), node];
}

/** @param {Curve} curve @param {AbortSignal} signal */
export function curveCard(curve, signal) {
  /** @type {Column<Row>[]} */
  const columns = [
    { key: "point", name: "Operating point", cell: (row) => [row.point, signs(row)] },
    ...curve.figures.map(figureColumn),
    COLUMNS.marks,
  ];
  const saving = tableButtons("curve", () => ({
    caption: `Operating points of ${curve.rows[0].name} on ${curve.title}.`,
    figures: curve.figures,
    lines: curve.rows.map((row) => ({ row, setting: { ...curve, point: row.point } })),
    nameOf: ({ row }) => row.point,
  }));
  const section = card(
    `Against the clock: ${curve.title}`,
    small(
      "Each point is a netlist of its own, with the least area that was found for its clock.",
      " The best operating point has the least area × period, and is ringed.",
    ),
    curve.notice && notice(curve.notice),
    curve.figures[0]?.key === "clock_mhz" && curvePlot(curve, signal),
    plainTable(`Operating points on ${curve.title}`, columns, curve.rows),
    toolbar("", saving),
    rowNotes(curve.rows),
    folded("What the columns mean", meanings(columns)),
    folded("Reproduce these points", snippet("Copy commands", curve.commands.join("\n"))),
  );
  section.classList.add("curve");
  return section;
}
