// Keeps a plot drawn at the size of its box.

import { loadPlotly } from "site/data.js";
import { button, fill, h, notice } from "site/dom.js";
import { saveAddress } from "site/export/downloads.js";
import { figure, standalone } from "site/plot/figure.js";

// Plotly's own bar of buttons offers to upload the data.
const CONFIG = {
  displayModeBar: false,
  showSendToCloud: false,
  doubleClick: false,
  showTips: false,
};

/**
 * @param {AbortSignal} signal
 * @param {{zoomed?: (ranges: number[][] | null) => void, clicked?: (row: Row) => void}} on
 */
export function canvas(signal, on = {}) {
  /** @type {Library} */
  const surface = h("div");
  const node = h("div", { class: "plot", role: "img", "aria-busy": "true" }, surface);
  /** @type {Plot | undefined} */
  let plot;
  let waiting = false, listening = false;

  function listen() {
    surface.on("plotly_click", (/** @type {Library} */ event) => {
      on.clicked?.(plot.rows[event.points[0].pointIndex]);
    });
    surface.on("plotly_doubleclick", () => zoom(null));
    surface.on("plotly_relayout", (/** @type {object} */ changes) => {
      const { xaxis, yaxis } = surface.layout;
      if (Object.keys(changes).some((key) => key.includes("range"))) {
        zoom([xaxis.range, yaxis.range]);
      }
    });
  }

  /** @param {number[][] | null} ranges */
  const zoom = (ranges) => on.zoomed ? on.zoomed(ranges) : show({ ...plot, zoom: ranges });

  /** Of the changes that come before the next frame, only the last is drawn. */
  async function draw() {
    if (waiting || !plot) return;
    waiting = true;
    node.setAttribute("aria-busy", "true");
    try {
      await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
      const plotly = await loadPlotly();
      waiting = false;
      if (signal.aborted || !node.clientWidth) return;
      const { data, layout } = figure(plot, node.clientWidth, node.clientHeight);
      await plotly.react(surface, data, layout, CONFIG);
      if (!listening) listen();
      listening = true;
    } catch (error) {
      fill(node, notice(`The plot could not be drawn. ${/** @type {Error} */ (error).message}`));
    } finally {
      if (!waiting) node.setAttribute("aria-busy", "false");
    }
  }

  /** @param {Plot} next */
  function show(next) {
    node.hidden = !next.rows.length;
    node.setAttribute("aria-label", next.caption);
    if (node.hidden) return;
    plot = next;
    draw();
  }

  /** @param {"svg" | "png"} format */
  async function save(format) {
    const whole = standalone(plot), { width, height } = whole.layout;
    const options = { format, width, height, scale: format === "png" ? 3 : 1 };
    const name = `${plot.y.figure.key}-against-${plot.x.figure.key}.${format}`;
    saveAddress(name, await (await loadPlotly()).toImage(whole, options));
  }

  const observer = new ResizeObserver(draw);
  observer.observe(node);
  signal.addEventListener("abort", () => observer.disconnect());
  return {
    node,
    show,
    buttons: [button("SVG", () => save("svg")), button("PNG", () => save("png"))],
  };
}
