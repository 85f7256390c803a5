// The filters that an address asks for, and the rows that pass them.

export const SIZES = /** @type {const} */ (["key", "nonce", "tag"]);

/** @type {Record<string, {words: string, allows: Filter["allows"]}>} */
export const SWITCHES = {
  "misuse-resistant": {
    words: "Misuse-resistant",
    allows: (row) => row.algorithm && row.algorithm.misuseResistant,
  },
  masked: { words: "Masked", allows: (row) => row.masked },
  passing: { words: "Passes every test", allows: (row) => !row.waived && !row.failed },
  current: { words: "Not stale", allows: (row) => !row.stale },
};

/** All the words must occur. A comma starts another search, whose hits are added.
 * @param {string} query @returns {(design: Design | Row) => boolean} */
export function search(query) {
  const searches = query.toLowerCase().split(",").map((part) => part.match(/\S+/g)).filter(Boolean);
  return (design) => {
    const marks = "marks" in design ? design.marks : [];
    const text = [design.name, design.family, ...design.authors, ...marks].join(" ").toLowerCase();
    return !searches.length || searches.some((words) => words.every((word) => text.includes(word)));
  };
}

/** @param {string} name of a parameter, such as `max.area_kge` */
export const limitOf = (name) => /^(min|max)\.(.*)$/s.exec(name)?.slice(1);

/**
 * A limit that cannot be applied is `idle`, and the view has to say so.
 * @param {URLSearchParams} params @param {Figure[]} figures
 */
export function readFilters(params, figures) {
  /** @type {Filter[]} */
  const filters = [];
  /** @type {Omit<Filter, "allows">[]} */
  const idle = [];
  for (const [name, text] of params) {
    const undo = { [name]: params.getAll(name).filter((other) => other !== text) };
    const size = SIZES.find((part) => name === `min-${part}-bits`);
    const [end, key] = limitOf(name) ?? [];
    const figure = figures.find((figure) => figure.key === key);
    const bound = text.trim() ? Number(text) : NaN;
    if (name === "search") {
      filters.push({ words: `Matches “${text}”`, undo, allows: search(text) });
    } else if (Object.hasOwn(SWITCHES, name)) {
      if (text === "yes") filters.push({ ...SWITCHES[name], undo });
      else idle.push({ words: `${name} = ${text}: only “yes” is known`, undo });
    } else if ((size || end) && !Number.isFinite(bound)) {
      idle.push({ words: `${name} = ${text}: that is no number`, undo });
    } else if (size) {
      filters.push({
        words: `A ${size} of at least ${bound} bits`,
        undo,
        allows: (row) => row.algorithm && row.algorithm[size] >= bound,
      });
    } else if (figure) {
      const sign = end === "min" ? 1 : -1;
      filters.push({
        words: `${figure.name} at ${sign > 0 ? "least" : "most"} ${bound} ${figure.unit}`.trim(),
        undo,
        allows: (row) => row.figures[key] ? sign * (row.figures[key].value - bound) >= 0 : null,
      });
    } else if (end) idle.push({ words: `${name} = ${text}: this table has no such figure`, undo });
  }
  const families = params.getAll("family");
  if (families.length) {
    filters.push({
      words: `Family: ${families.join(" or ")}`,
      undo: { family: null },
      allows: (row) => families.includes(row.family),
    });
  }
  return { filters, idle };
}

/** `unknown` are the rows that fail only for lack of a figure.
 * @param {Row[]} rows @param {Filter[]} filters */
export function applyFilters(rows, filters) {
  const possible = rows.filter((row) => filters.every(({ allows }) => allows(row) !== false));
  /** @param {Row} row */
  const passes = (row) => filters.every(({ allows }) => allows(row));
  return { kept: possible.filter(passes), unknown: possible.filter((row) => !passes(row)) };
}
