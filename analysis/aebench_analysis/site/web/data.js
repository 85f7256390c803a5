// Loads the site's data and libraries, each once, and only when a view asks for it.

const received = new Map();
Object.assign(globalThis, { aebenchData: received.set.bind(received) });

/** @type {Map<string, Promise<unknown>>} */
const scripts = new Map();

/** @param {string} src */
function run(src) {
  const load = () =>
    new Promise((onload, reject) => {
      const onerror = () => {
        scripts.delete(src);
        reject(new Error(`The file ${src} could not be loaded.`));
      };
      document.head.append(
        Object.assign(document.createElement("script"), { src, onload, onerror }),
      );
    });
  if (!scripts.has(src)) scripts.set(src, load());
  return scripts.get(src);
}

/** @param {string} name */
async function data(name) {
  await run(`site/data/${name}.js`);
  return received.get(name);
}

/** @type {Front} */
export const front = await data("front");

/** @param {Setting} setting @returns {Promise<Table>} */
export const loadTable = (setting) => data(`tables/${setting.id}`);

/** @param {Design} design @returns {Promise<DesignPage>} */
export const loadDesign = (design) => data(`designs/${design.stem}`);

/** @param {Summary} summary @returns {Promise<Section>} */
export const loadSection = (summary) => data(`sections/${summary.id}`);

/** @returns {Promise<Library>} */
export const loadPlotly = () =>
  run("site/plotly.min.js").then(() => Reflect.get(globalThis, "Plotly"));

/** @returns {Promise<Library>} */
export async function loadDataTables() {
  const source = encodeURIComponent(await data("datatables"));
  return (await import(`data:text/javascript;charset=utf-8,${source}`)).jQuery.fn.dataTable;
}

/** @template {{id: string}} T @param {T[]} items @param {string} id @param {string} kind */
export function lookUp(items, id, kind) {
  const found = items.find((item) => item.id === id);
  if (!found) throw new Error(`This report has no ${kind} “${id ?? ""}”.`);
  return found;
}

/** @param {string | null} id */
export function settingOf(id) {
  if (!front.lead) {
    throw new Error("This report holds only sweeps, which are on their designs' pages.");
  }
  return lookUp(front.tables, id ?? front.lead, "table");
}

/** How many designs it has. @param {Setting} setting */
export const sizeOf = (setting) => setting.interfaces.reduce((sum, { count }) => sum + count, 0);

const families = new Map(front.families.map((family) => [family.title, family]));

/** @param {string} title */
export const familyOf = (title) => families.get(title);

/** Of the keys, those figures that the table has. @param {Figure[]} all @param {string[]} keys */
export const figuresOf = (all, keys) =>
  keys.flatMap((key) => all.filter((figure) => figure.key === key));

/** @param {Table} table @param {string} name of an interface @param {"columns" | "headline"} use */
export const defaultsOf = (table, name, use) =>
  figuresOf(table.figures, table.defaults.find((d) => d.interface === name)?.[use] ?? []);

/** @param {Figure[]} all @param {Row[]} rows */
export const knownFigures = (all, rows) =>
  all.filter((figure) => rows.some((row) => row.figures[figure.key]));
