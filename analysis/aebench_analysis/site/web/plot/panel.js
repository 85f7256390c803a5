// The plot of one figure against another, with its controls. They are kept in the address.

import { amend, current } from "site/address.js";
import { marks, nameLink, signLegend, swatch } from "site/cells.js";
import { figuresOf } from "site/data.js";
import { button, checkbox, fill, folded, grouped, h, select, small } from "site/dom.js";
import { fileLinks, toolbar } from "site/export/downloads.js";
import { figureOptions } from "site/filter_panel.js";
import { canvas } from "site/plot/canvas.js";
import { paretoFront } from "site/ties.js";
import { commas, count, distinct, some, withUnit } from "site/words.js";

const WIDE_SPAN = 8; // An axis whose greatest value is more times its least is logarithmic.
const MOST_LISTED = 40, MOST_NAMED = 16;
const BARS = "Error bars span the flow's noise, the seeds and the interval of power;" +
  " designs whose bars overlap are tied.";

/** @param {Row[]} rows @param {Figure} figure */
export function wantsLog(rows, figure) {
  const values = rows.map((row) => row.figures[figure.key]).filter(Boolean).map((v) => v.value);
  return Math.min(...values) > 0 && Math.max(...values) > WIDE_SPAN * Math.min(...values);
}

/** Who has which mark, since not every point has room for its name. @param {Row[]} rows */
export function marksSentence(rows) {
  const pairs = rows.flatMap((row) =>
    row.marks.map((mark) => ({ mark, name: row.point ?? row.name }))
  );
  const said = grouped(pairs, ({ mark }) => mark).map(([mark, held]) =>
    `${mark} (${held.length === rows.length ? "all" : some(held.map(({ name }) => name), 3)})`
  );
  return said.length ? ` Marks: ${said.join("; ")}.` : "";
}

/** @param {Row[]} front @param {number} among @param {Setting} setting */
function frontList(front, among, setting) {
  const links = front.map((row) => [nameLink(row, setting)]), rest = links.splice(MOST_NAMED);
  return h(
    "div",
    { class: "front" },
    h(
      "p",
      {},
      h("b", {}, `Pareto front of ${count(among, "design")}: `),
      commas(links),
      ". For each other design, one of these is better in one figure and no worse in the other.",
    ),
    rest.length && folded(`${rest.length} more on the front`, commas(rest)),
  );
}

/** @param {string | null} text */
function readZoom(text) {
  const [a, b, c, d] = (text ?? "").split(",").map(Number);
  return [a, b, c, d].every(Number.isFinite) && a < b && c < d ? [[a, b], [c, d]] : undefined;
}

/**
 * @param {object} options
 * @param {Setting} options.setting
 * @param {Row[]} options.all The rows before any filter, which decide the scales.
 * @param {Figure[]} options.figures
 * @param {Figure[]} options.axes The two that it opens with.
 * @param {Download} [options.file] The report's own figure of these rows.
 * @param {AbortSignal} signal
 */
export function plotPanel({ setting, all, figures, axes, file }, signal) {
  let rows = all, subject = "";
  const controls = h("div", { class: "controls" });
  const readout = h("p", { class: "readout", "aria-live": "polite" });
  const below = h("div");
  const reset = button("Reset zoom", () => change({ zoom: null }), { hidden: true });

  /** @param {Changes} changes */
  function change(changes) {
    amend(changes);
    refresh();
  }

  /** @param {"x" | "y"} name @returns {Axis} */
  function axisOf(name) {
    const { params } = current(), scale = params.get(`${name}-scale`);
    const [figure = axes[name === "x" ? 0 : 1]] = figuresOf(figures, [params.get(name)]);
    return { figure, log: scale ? scale === "log" : wantsLog(all, figure) };
  }

  const { node, show, buttons } = canvas(signal, {
    zoomed: (ranges) => change({ zoom: ranges?.flat().map((end) => +end.toPrecision(5)).join() }),
    clicked(row) {
      const values = [axisOf("x"), axisOf("y")].map(({ figure }) =>
        `${figure.name} ${withUnit(row.figures[figure.key], figure)}`
      );
      fill(readout, nameLink(row, setting), `: ${values.join(", ")} `, marks(row));
    },
  });
  const saving = toolbar("This plot", buttons, reset);

  /** @param {"x" | "y"} name @param {string} label */
  function axisControl(name, label) {
    const scale = `${name}-scale`, { figure, log } = axisOf(name);
    const box = checkbox(
      "Log",
      log,
      (on) => change({ [scale]: on ? "log" : "linear", zoom: null }),
    );
    box.querySelector("input").setAttribute("aria-label", `${label}: log scale`);
    const menu = select(label, figureOptions(figures), figure.key, (key) => {
      change({ [name]: key, [scale]: null, zoom: null });
      box.querySelector("input").checked = axisOf(name).log;
    });
    return h("div", { class: "axis" }, menu, box);
  }

  /** @param {string} name @param {string} label */
  const toggle = (name, label) =>
    checkbox(
      label,
      current().params.get(name) !== "no",
      (on) => change({ [name]: on ? "" : "no" }),
    );

  function refresh() {
    const { params } = current(), x = axisOf("x"), y = axisOf("y");
    const known = rows.filter((row) => row.figures[x.figure.key] && row.figures[y.figure.key]);
    const drawn = known.filter((row) =>
      [x, y].every(({ figure, log }) => !log || row.figures[figure.key].value > 0)
    );
    const held = new Set(drawn), absent = rows.filter((row) => !held.has(row));
    const front = paretoFront(known, x.figure, y.figure);
    const bars = params.get("bars") !== "no", zoom = readZoom(params.get("zoom"));
    const caption = [
      `${y.figure.label} against ${x.figure.label}. ${subject}`,
      bars && BARS,
      signLegend(drawn) && `${signLegend(drawn)}.`,
      absent.length &&
      `Not drawn, for lack of a figure or for a zero on a log scale: ${
        some(absent.map((row) => row.name))
      }.`,
    ].filter(Boolean).join(" ") + marksSentence(drawn);
    const picked = new Set(params.getAll("design")), names = params.get("names") !== "no";
    const drawnFront = new Set(drawn.filter((row) => front.has(row)));
    show({ rows: drawn, x, y, front: drawnFront, picked, bars, names, zoom, caption });

    const best = [...front].sort((a, b) =>
      a.figures[x.figure.key].value - b.figures[x.figure.key].value
    );
    const families = distinct(drawn.map((row) => row.family));
    reset.hidden = !zoom;
    saving.hidden = !drawn.length;
    fill(readout);
    fill(
      below,
      families.length <= MOST_LISTED && h(
        "p",
        { class: "legend" },
        families.map((title) => h("span", {}, swatch(title), title)),
      ),
      !drawn.length && h("p", {}, "No design that is shown has both figures."),
      best.length && frontList(best, known.length, setting),
      small(caption),
      small([x, y].map(({ figure }) => [h("b", {}, `${figure.label}: `), figure.meaning, " "])),
    );
  }

  fill(
    controls,
    axisControl("y", "Vertical axis"),
    axisControl("x", "Horizontal axis"),
    h("div", { class: "axis" }, toggle("names", "Names"), toggle("bars", "Error bars")),
  );
  const forPaper = file && Object.keys(file.files).length &&
    toolbar("Throughput against area, unfiltered, for a paper", fileLinks(file.files));
  return {
    content: [controls, node, readout, below, h("div", { class: "toolbars" }, saving, forPaper)],
    /** @param {Row[]} kept @param {string} words What the rows are of, for the caption. */
    show(kept, words) {
      rows = kept;
      subject = words;
      refresh();
    },
  };
}
