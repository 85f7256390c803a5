// CSV, by the rules of formats.py.

/** @typedef {string | number | boolean | null | undefined} Field */

/** @param {Field} value */
function field(value) {
  if (typeof value !== "string") return String(value ?? "");
  // A spreadsheet would run text that starts like a formula.
  const text = value.replace(/\p{C}/gu, " ").replace(/^(?=\s*[=+\-@])/, "'");
  return /[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A line for each design, which says by itself what it is of.
 * @param {{row: Row, setting: Pick<Setting, "tech" | "stage" | "point">}[]} lines
 * @param {Figure[]} figures */
export function csv(lines, figures) {
  /** @type {Record<string, Field>[]} */
  const records = lines.map(({ row, setting }) => ({
    design: row.name,
    family: row.family,
    interface: row.interface,
    tech: setting.tech,
    stage: setting.stage,
    point: setting.point,
    security_bits: row.algorithm && row.security,
    misuse_resistant: row.algorithm?.misuseResistant,
    rank: row.rank?.text,
    ...Object.fromEntries(figures.map(({ key }) => [key, row.figures[key]?.value])),
    marks: row.marks.join(", "),
    notes: row.notes.join(" "),
  }));
  return [Object.keys(records[0] ?? { design: "" }), ...records.map(Object.values)]
    .map((fields) => `${fields.map(field).join(",")}\n`).join("");
}
