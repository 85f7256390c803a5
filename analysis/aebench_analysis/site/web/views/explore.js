// Any table, under any filters.

import { address, amend, current, designAddress, pin, revisit } from "site/address.js";
import { choice, settingChoices, tallied } from "site/chooser.js";
import { defaultsOf, figuresOf, front, loadTable, settingOf } from "site/data.js";
import { button, card, checkbox, fill, folded, grouped, h, link, notice, small } from "site/dom.js";
import { fileList, methodsText } from "site/export/downloads.js";
import { filterPanel } from "site/filter_panel.js";
import { applyFilters, limitOf, readFilters, search } from "site/filters.js";
import { prepareGrids } from "site/grid.js";
import { results } from "site/results.js";
import { commas, count, distinct, some } from "site/words.js";

const MOST_ELSEWHERE = 6;

/** @param {Setting} setting @param {string | null} wanted */
const interfaceAt = (setting, wanted) =>
  (setting.interfaces.find(({ name }) => name === wanted) ?? setting.interfaces[0]).name;

/** A column that is limited or sorted by is shown, even if it was not chosen.
 * @param {Figure[]} figures @param {Figure[]} usual */
function shownFigures(figures, usual) {
  const { params } = current();
  const chosen = params.has("columns")
    ? figuresOf(figures, params.get("columns").split(","))
    : usual;
  const used = [...params.keys()].map((name) => limitOf(name)?.[1]);
  const forced = figuresOf(figures, [...used, params.get("sort")?.replace(/^-/, "")]);
  return distinct([...chosen, ...forced]);
}

/** @param {Figure[]} figures @param {Figure[]} usual @param {() => void} changed */
function columnPicker(figures, usual, changed) {
  /** @param {Figure} figure @param {boolean} on */
  function change(figure, on) {
    const others = shownFigures(figures, usual).filter((other) => other !== figure);
    const keys = [...others, ...on ? [figure] : []].map(({ key }) => key);
    const sort = current().params.get("sort");
    amend({
      columns: keys.join() || "none",
      sort: sort?.replace(/^-/, "") === figure.key ? null : sort,
    });
    changed();
  }
  const boxes = new Map(figures.map((figure) => {
    const label = h("span", { "data-tip": figure.meaning }, figure.label);
    return [figure, checkbox(label, false, (on) => change(figure, on))];
  }));
  const groups = grouped(figures, (figure) => figure.group).map(([group, members]) =>
    h("fieldset", {}, h("legend", {}, group), members.map((figure) => boxes.get(figure)))
  );
  return {
    node: figures.length &&
      folded(`Choose among ${figures.length} columns`, h("div", { class: "picker" }, groups)),
    /** @param {Figure[]} shown */
    tick: (shown) =>
      boxes.forEach((box, figure) => box.querySelector("input").checked = shown.includes(figure)),
  };
}

/** @param {Omit<Filter, "allows">} filter */
const removable = ({ words, undo }) =>
  button([words, h("span", { "aria-hidden": "true" }, " ×")], () => revisit(undo), {
    class: "chip removable",
    "aria-label": `Remove: ${words}`,
  });

/** Most designs are not in every table, and a search should still find them.
 * @param {Row[]} here */
function elsewhere(here) {
  const query = current().params.get("search"), held = new Set(here.map((row) => row.id));
  const found = query ? front.designs.filter(search(query)).filter(({ id }) => !held.has(id)) : [];
  const links = found.slice(0, MOST_ELSEWHERE).map((d) => link(designAddress(d), d.name));
  const more = link(address("designs", { search: query }), `${found.length - links.length} more`);
  return found.length && small(
    "At another stage, technology or interface, the search also finds ",
    commas(links),
    found.length > links.length && [" and ", more],
    ".",
  );
}

/** @type {View} */
export async function explore(params, signal) {
  const setting = settingOf(params.get("table"));
  const [table] = await Promise.all([loadTable(setting), prepareGrids()]);
  signal.throwIfAborted();
  const wanted = params.get("interface"), name = interfaceAt(setting, wanted);
  pin({ table: setting.id, interface: name });
  const parts = results(setting, table, name, signal), { all, figures } = parts;
  const usual = defaultsOf(table, name, "columns");
  const picker = columnPicker(figures, usual, refresh);
  const tally = h("h2", { "aria-live": "polite" }), status = h("div", { class: "status" });

  function refresh() {
    const { filters, idle } = readFilters(current().params, figures);
    const { kept, unknown } = applyFilters(all, filters), shown = shownFigures(figures, usual);
    const clearing = Object.keys(Object.assign({}, ...[...filters, ...idle].map((f) => f.undo)));
    const clear = () => revisit(Object.fromEntries(clearing.map((key) => [key, ""])));
    fill(tally, filters.length && `${kept.length} of `, count(all.length, "design"));
    fill(
      status,
      clearing.length && h(
        "p",
        { class: "chips" },
        filters.map(removable),
        button("Clear all", clear, { class: "plain" }),
      ),
      idle.length && notice("Not applied: ", idle.map(removable)),
      unknown.length &&
        notice(
          `Left out, as a filter asks for what they lack: ${some(unknown.map((r) => r.name))}.`,
        ),
      elsewhere(all),
    );
    picker.tick(shown);
    parts.show(kept, shown, filters.map(({ words }) => words));
  }
  refresh();

  const interfaces = setting.interfaces.map((other) => ({
    label: tallied(other.name, other.count),
    chosen: other.name === name,
    meaning: other.meaning,
    changes: { interface: other.name },
  }));
  const plot = parts.plot && card("Plot", parts.plot);
  const toPlot = () => {
    plot.scrollIntoView();
    plot.querySelector("select").focus({ preventScroll: true });
  };
  const content = h(
    "div",
    { class: "page" },
    h("div", { class: "heading" }, h("h1", {}, "Explore")),
    h(
      "div",
      { class: "choices card" },
      settingChoices(setting, front.tables, (to) => ({ interface: interfaceAt(to, name) })),
      choice("Interface", interfaces),
    ),
    wanted && wanted !== name &&
      notice(`This table has no interface “${wanted}”, so ${name} is shown.`),
    table.paragraphs.map((text) => notice(text)),
    h(
      "div",
      { class: "explore" },
      filterPanel(all, figures, defaultsOf(table, name, "headline"), refresh),
      h(
        "div",
        {},
        h(
          "section",
          { class: "card" },
          h("div", { class: "spread" }, tally, plot && button("To the plot ↓", toPlot)),
          status,
          picker.node,
          parts.table,
          table.missing.length && small(
            `A study lists these designs, but they have no record here: ${some(table.missing)}.`,
          ),
        ),
        plot,
        card("What the columns mean", parts.terms, small(setting.ties)),
        card(
          "For a paper",
          small(`These files hold every design on ${setting.title}, whatever the filters.`),
          fileList("Tables", table.downloads.tables),
          fileList("Figures", table.downloads.plots),
          methodsText(table.methods, table.downloads.methods),
        ),
      ),
    ),
    parts.tray,
  );
  return { title: `Explore ${setting.title}`, content };
}
