// The front page: what is measured, how far to trust it, and the leading table.

import { address } from "site/address.js";
import { marks, nameLink, plainTable } from "site/cells.js";
import { defaultsOf, front, loadTable, settingOf, sizeOf } from "site/data.js";
import { card, h, link, notice, small } from "site/dom.js";
import { methodsText } from "site/export/downloads.js";
import { prepareGrids } from "site/grid.js";
import { results } from "site/results.js";
import { leaders } from "site/ties.js";
import { commas, count, distinct, signed, some } from "site/words.js";

/** @type {Record<string, string>} */
const STAGES = { synth: "Synthesised for", place: "Placed on", route: "Routed on" };

/** Starting points in Explore, in the technology's fullest table.
 * @param {Setting} setting @param {Table} table @param {string} name of the interface */
function questions(setting, table, name) {
  const rows = table.rows.filter((row) => row.interface === name);
  const headline = defaultsOf(table, name, "headline"), [area] = headline;
  const energy = headline.find(({ key }) => key.startsWith("energy"));
  const short = "throughput_64_bytes_mbps";
  /** @type {Record<string, Changes>} */
  const asked = {
    "Which is the smallest with a 128-bit key?": rows.some((row) => row.algorithm?.key >= 128) &&
      area && { "min-key-bits": "128", sort: area.key },
    "Which takes the least energy?": energy && { sort: energy.key, y: energy.key },
    "Which is the fastest on short messages?": rows.some((row) => row.figures[short]) &&
      { sort: `-${short}`, y: short },
    "What does misuse resistance cost?": rows.some((row) => row.algorithm?.misuseResistant) &&
      area && { "misuse-resistant": "yes", sort: area.key },
  };
  return Object.entries(asked).filter(([, changes]) => changes).map(([text, changes]) =>
    h("li", {}, link(address("explore", { table: setting.id, interface: name, ...changes }), text))
  );
}

/** @param {Setting} setting @param {Row[]} rows @param {Figure} figure */
function leaderTile(setting, rows, figure) {
  const [best, ...tied] = leaders(rows, figure);
  const known = rows.filter((row) => row.figures[figure.key]).length;
  const name = figure.name.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
  return h(
    "div",
    { class: "tile" },
    h("h3", { "data-tip": figure.meaning }, `${figure.better > 0 ? "Highest" : "Least"} ${name}`),
    h("p", { class: "big" }, best.figures[figure.key].text, " ", h("small", {}, figure.unit)),
    h("p", {}, nameLink(best, setting), " ", marks(best)),
    small(
      best.algorithm && `Key of ${best.algorithm.key} bits. `,
      tied.length && `Tied with ${some(tied.map(signed), 2)}. `,
      known < rows.filter((row) => !row.failed).length && `Of the ${known} that have this figure.`,
    ),
  );
}

function allTables() {
  /** @param {Setting} setting */
  const interfaces = (setting) =>
    commas(
      setting.interfaces.map(({ name, count }) =>
        link(address("explore", { table: setting.id, interface: name }), `${count} ${name}`)
      ),
    );
  return plainTable("All tables", [
    {
      key: "tech",
      name: "Technology",
      cell: (s) => h("span", { "data-tip": s.meanings.tech }, s.tech),
    },
    { key: "stage", name: "Stage", cell: (s) => [s.stage, h("small", {}, s.meanings.stage)] },
    {
      key: "point",
      name: "Operating point",
      cell: (s) => h("span", { "data-tip": s.meanings.point }, s.point),
    },
    { key: "designs", name: "Designs, by interface", cell: interfaces },
  ], front.tables);
}

/** @param {Content} starts */
function hero(starts) {
  const technologies = distinct([...front.tables, ...front.sections].map(({ tech }) => tech));
  /** @param {string} title @param {Content[]} text */
  const point = (title, ...text) => h("div", {}, h("h2", {}, title), h("p", {}, text));
  return h(
    "div",
    { class: "hero" },
    h(
      "div",
      { class: "page" },
      h(
        "div",
        { class: "pitch" },
        h(
          "div",
          {},
          h("h1", {}, "What authenticated encryption costs in hardware"),
          h(
            "p",
            {},
            `Area, speed and energy of ${count(front.designs.length, "design")} on `,
            `${
              new Intl.ListFormat("en-GB").format(technologies)
            }. Each is taken from its source code (RTL) to a netlist by the`,
            " same open tools, under the same constraints.",
          ),
          h(
            "a",
            { class: "button primary", href: front.lead ? "#/explore" : "#/designs" },
            "Explore the results",
          ),
          h("a", { class: "button", href: "#/designs" }, "Find a design"),
        ),
        h("ul", { class: "questions", "aria-label": "Questions to start from" }, starts),
      ),
      h(
        "div",
        { class: "trust" },
        point(
          "Simulated, not silicon",
          "Compare these figures with each other, within one technology, stage and interface.",
          " Do not compare them with a paper's.",
        ),
        point("Small differences are ties", front.words.noise, " Ranks and fronts allow for that."),
        front.checked && point("What was checked", front.checked),
      ),
    ),
  );
}

/** @type {View} */
export async function home(_, signal) {
  const title = "What authenticated encryption costs in hardware";
  if (!front.lead) return { title, content: hero(null) };
  const setting = settingOf(front.lead), [{ name, meaning }] = setting.interfaces;
  const [fullest] = front.tables
    .filter((other) => other.tech === setting.tech && other.point === setting.point)
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  const [table, full] = await Promise.all([loadTable(setting), loadTable(fullest), prepareGrids()]);
  signal.throwIfAborted();
  const parts = results(setting, table, name, signal);
  parts.show(parts.all, defaultsOf(table, name, "columns"), []);

  const more = sizeOf(fullest) > sizeOf(setting) && [
    " The stage ",
    link(
      address("explore", { table: fullest.id }),
      `${fullest.stage} has ${sizeOf(fullest)} designs`,
    ),
    ".",
  ];
  const content = [
    hero(questions(fullest, full, name)),
    h(
      "div",
      { class: "page" },
      h(
        "div",
        { class: "heading spread" },
        h(
          "div",
          {},
          h("h2", { class: "large" }, `${STAGES[setting.stage]} ${setting.tech}`),
          h(
            "p",
            {},
            Object.values(setting.meanings).join(" "),
            ` Shown is the interface ${name}${meaning ? `: ${meaning}` : "."}`,
            more,
          ),
        ),
        h(
          "a",
          { class: "button", href: address("explore", { table: setting.id, interface: name }) },
          "Filter these results",
        ),
      ),
      table.paragraphs.map((text) => notice(text)),
      h(
        "div",
        { class: "tiles" },
        defaultsOf(table, name, "headline").map((f) => leaderTile(setting, parts.all, f)),
      ),
      parts.plot && card("Trade-offs", parts.plot),
      card(
        count(parts.all.length, "design"),
        parts.table,
        parts.terms,
        methodsText(table.methods, table.downloads.methods),
      ),
      card("All tables", allTables()),
      front.notices.length &&
        small(
          link("#/about", count(front.notices.length, "notice")),
          " on files that were left out.",
        ),
      parts.tray,
    ),
  ];
  return { title, content };
}
