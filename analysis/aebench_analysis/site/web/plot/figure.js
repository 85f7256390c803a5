// A plot as Plotly's traces and layout.

import { familyOf } from "site/data.js";
import { FONT, placeLabels } from "site/plot/labels.js";
import { distinct, signed, withUnit, wrapped } from "site/words.js";

const INK = "#1d2033", FAINT = "#8a8fa3", GRID = "#e9eaf0", ACCENT = "#4338ca", BAD = "#b3261e";
const MARGIN = { l: 68, r: 14, t: 14, b: 50 };
const MOST_DECADES = 12;
const CROWD = 300; // From so many points on, markers are small and only the front has error bars.
const MOST_KEYS = 40, KEY_WIDTH = 170, KEY_HEIGHT = 20, CAPTION_LINE = 15;

/** By the markers of families.py. @type {Record<string, string>} */
const SYMBOLS = {
  o: "circle",
  s: "square",
  "^": "triangle-up",
  D: "diamond",
  v: "triangle-down",
  P: "cross",
  X: "x",
};

/** Plotly reads some HTML in every text. @param {string} text */
const plain = (text) =>
  text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

/** @param {Row} row @param {Axis} axis */
const valueOn = (row, axis) => row.figures[axis.figure.key];

/** @param {number} value @param {Axis} axis */
const scaled = (value, axis) => axis.log ? Math.log10(value) : value;

/** @param {Row[]} rows @param {Axis} axis */
function rangeOf(rows, axis) {
  const low = Math.min(...rows.map((row) => scaled(valueOn(row, axis).floor, axis)));
  const high = Math.max(...rows.map((row) => scaled(valueOn(row, axis).ceiling, axis)));
  const room = 0.08 * (high - low) || (axis.log ? 0.1 : 0.1 * high || 1);
  return [low - room, high + room];
}

/** Plotly's own show 20 as a small 2. @param {number[]} range @param {number} pixels */
function logTicks([low, high], pixels) {
  const perDecade = pixels / (high - low);
  if (high - low < 0.7 || high - low > MOST_DECADES) return { minorloglabels: "complete" };
  const steps = perDecade > 380 ? [1, 2, 3, 5, 7] : perDecade > 140 ? [1, 2, 5] : [1];
  const tickvals = Array.from({ length: high - low + 2 }, (_, index) => Math.floor(low) + index)
    .flatMap((exponent) => steps.map((step) => Number(`${step}e${exponent}`)));
  return { tickvals, ticktext: tickvals.map(String) };
}

/** @param {Axis} axis @param {number[]} range @param {number} pixels */
function axisLayout({ figure, log }, range, pixels) {
  const hint = ["lower is better", "", "higher is better"][figure.better + 1];
  const title = [figure.label, pixels > 7 * (figure.label.length + 20) && hint].filter(Boolean);
  return {
    title: { text: plain(title.join(" · ")), standoff: 10 },
    type: log ? "log" : "linear",
    range,
    ...(log && logTicks(range, pixels)),
    exponentformat: "none",
    gridcolor: GRID,
    linecolor: FAINT,
    showline: true,
    zeroline: false,
  };
}

/** @param {Row[]} rows @param {Plot} plot */
const at = (rows, { x, y }) => ({
  x: rows.map((row) => valueOn(row, x).value),
  y: rows.map((row) => valueOn(row, y).value),
});

/** The rows that the front's staircase joins. Of tied designs it takes the better medians.
 * @param {Plot} plot */
function stepsOf(plot) {
  /** @param {Row} row @param {Axis} axis */
  const merit = (row, axis) => axis.figure.better * valueOn(row, axis).value;
  /** @type {Row[]} */
  const steps = [];
  for (const row of [...plot.front].sort((a, b) => merit(b, plot.x) - merit(a, plot.x))) {
    if (!steps.length || merit(row, plot.y) > merit(steps.at(-1), plot.y)) steps.push(row);
  }
  return steps;
}

/** @param {Plot} plot */
function stairs(plot) {
  const steps = stepsOf(plot), line = { shape: "hv", color: ACCENT, width: 1.5, dash: "dot" };
  return { ...at(steps, plot), name: "Pareto front", line, showlegend: steps.length > 1 };
}

/** @param {Plot} plot */
function errorBars(plot) {
  const rows = plot.rows.filter((row) => plot.rows.length < CROWD || isForemost(row, plot));
  /** @param {Axis} axis */
  const bars = (axis) => ({
    type: "data",
    array: rows.map((row) => valueOn(row, axis).ceiling - valueOn(row, axis).value),
    arrayminus: rows.map((row) => valueOn(row, axis).value - valueOn(row, axis).floor),
    color: FAINT,
    thickness: 1,
    width: 3,
  });
  const error = { error_x: bars(plot.x), error_y: bars(plot.y) };
  return { ...at(rows, plot), ...error, mode: "markers", marker: { size: 1, color: FAINT } };
}

/** @param {Row} row @param {Plot} plot */
const isForemost = (row, plot) => plot.picked.has(row.id) || Boolean(plot.front?.has(row));

/** @param {Plot} plot */
function points(plot) {
  const { rows, x, y } = plot;
  /** @param {Row} row */
  const story = (row) =>
    [
      `<b>${plain(signed(row))}</b>`,
      ...[
        row.point ?? row.family,
        ...[x, y].map((axis) =>
          `${axis.figure.name}: ${withUnit(valueOn(row, axis), axis.figure)}`
        ),
        plot.front?.has(row) && "On the Pareto front",
        ...wrapped(row.marks.join(", "), 40),
      ].filter(Boolean).map(plain),
    ].join("<br>");
  const usual = rows.length < CROWD ? 9 : 5;
  return {
    ...at(rows, plot),
    name: "designs",
    mode: "markers",
    hoverinfo: "text",
    hovertext: rows.map(story),
    marker: {
      color: rows.map((row) => familyOf(row.family).colour),
      symbol: rows.map((row) => row.own ? "star" : SYMBOLS[familyOf(row.family).marker]),
      size: rows.map((row) => (isForemost(row, plot) ? 11 : usual) + (row.own ? 3 : 0)),
      opacity: 1,
      line: {
        color: rows.map((row) => row.waived ? BAD : INK),
        width: rows.map((row) => row.waived || isForemost(row, plot) ? 1.6 : 0.5),
      },
    },
  };
}

/** @param {Plot} plot @param {number[][]} ranges @param {number} width @param {number} height */
function names(plot, ranges, width, height) {
  /** @param {Row} row @param {Axis} axis @param {number[]} range */
  const share = (row, axis, [low, high]) =>
    (scaled(valueOn(row, axis).value, axis) - low) / (high - low);
  /** @param {Row} row */
  const weight = (row) =>
    4 * Number(plot.picked.has(row.id)) + 2 * Number(isForemost(row, plot)) + Number(row.own);
  /** @param {Row} row */
  const pixels = (row) => ({
    x: width * share(row, plot.x, ranges[0]),
    y: height * (1 - share(row, plot.y, ranges[1])),
  });
  const wanted = [...plot.rows].sort((a, b) => weight(b) - weight(a)).map((row) => ({
    row,
    text: signed(row),
    foremost: isForemost(row, plot) || (row.own && plot.rows.length < CROWD),
    ...pixels(row),
  }));
  const placed = placeLabels(wanted, stepsOf(plot).map(pixels), width, height);
  return {
    ...at(placed.map(({ row }) => row), plot),
    mode: "markers+text",
    marker: { size: 14, color: "rgba(0,0,0,0)" }, // It sets the text's distance.
    text: placed.map(({ text }) => plain(text)),
    textposition: placed.map(({ place }) => place),
    textfont: { ...FONT, color: placed.map(({ foremost }) => foremost ? INK : "#565b70") },
  };
}

/** @param {Plot} plot @param {number} width @param {number} height */
export function figure(plot, width, height) {
  const ranges = plot.zoom ?? [rangeOf(plot.rows, plot.x), rangeOf(plot.rows, plot.y)];
  const inner = [width - MARGIN.l - MARGIN.r, height - MARGIN.t - MARGIN.b];
  const ring = { symbol: "circle-open", size: 22, color: ACCENT, line: { width: 2 } };
  const picked = plot.rows.filter((row) => plot.picked.has(row.point ?? row.id));
  const traces = [
    plot.bars && errorBars(plot),
    { mode: "lines", ...(plot.front ? stairs(plot) : at(plot.rows, plot)) },
    { ...at(picked, plot), mode: "markers", marker: ring },
    points(plot),
    plot.names && names(plot, ranges, inner[0], inner[1]),
  ];
  const common = { type: "scatter", hoverinfo: "skip", showlegend: false, line: { color: FAINT } };
  return {
    data: traces.filter(Boolean).map((trace) => /** @type {object} */ ({ ...common, ...trace })),
    layout: {
      width,
      height,
      margin: { ...MARGIN, autoexpand: false },
      font: { ...FONT, size: 12.5, color: INK },
      xaxis: axisLayout(plot.x, ranges[0], inner[0]),
      yaxis: axisLayout(plot.y, ranges[1], inner[1]),
      showlegend: false,
      hovermode: "closest",
      hoverlabel: { bgcolor: INK, bordercolor: INK, font: { color: "#fff" }, align: "left" },
      // A finger has to be able to scroll the page.
      dragmode: matchMedia("(pointer: coarse)").matches ? false : "zoom",
    },
  };
}

/** With a legend and the caption, for a file that is read without the page. @param {Plot} plot */
export function standalone(plot, width = 900, height = 560) {
  const { data, layout } = figure(plot, width, height);
  const titles = distinct(plot.rows.map((row) => row.family));
  const keys = (plot.front && titles.length <= MOST_KEYS ? titles : []).map((title) => ({
    x: [NaN],
    y: [NaN],
    name: plain(title),
    mode: "markers",
    marker: {
      color: familyOf(title).colour,
      symbol: SYMBOLS[familyOf(title).marker],
      size: 9,
      line: { color: INK, width: 0.5 },
    },
  }));
  const lines = wrapped(plot.caption, 135);
  const perLine = Math.floor((width - MARGIN.l - MARGIN.r) / (KEY_WIDTH + 45));
  const top = KEY_HEIGHT * Math.ceil((keys.length + 1) / perLine);
  const bottom = CAPTION_LINE * (lines.length + 1);
  const paper = { xref: "paper", yref: "paper", x: 0, y: 0, xanchor: "left", yanchor: "top" };
  const text = lines.map(plain).join("<br>");
  return {
    data: [...data, ...keys],
    layout: {
      ...layout,
      height: height + top + bottom,
      margin: { ...layout.margin, t: MARGIN.t + top, b: MARGIN.b + bottom },
      showlegend: true,
      legend: { orientation: "h", y: 1, yanchor: "bottom", entrywidth: KEY_WIDTH, maxheight: 400 },
      annotations: [
        { ...paper, text, font: FONT, align: "left", showarrow: false, yshift: -MARGIN.b - 6 },
      ],
    },
  };
}
