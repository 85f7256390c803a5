// Which of two values is better, by the rule of entries.py and ranking.py.

/** 1 if `one` is clearly better, -1 if it is clearly worse, and 0 for a tie.
 * @param {Value} one @param {Value} other @param {Figure} figure */
export function verdict(one, other, figure) {
  if (one.floor > other.ceiling) return figure.better;
  return one.ceiling < other.floor ? -figure.better : 0;
}

/** The rows of the best median, and then those tied with it. @param {Row[]} rows @param {Figure} figure */
export function leaders(rows, figure) {
  const { key, better } = figure;
  const known = rows.filter((row) => row.figures[key]);
  known.sort((a, b) => better * (b.figures[key].value - a.figures[key].value));
  return known.filter((row) => !verdict(row.figures[key], known[0].figures[key], figure));
}

/**
 * A row is off the front if one on it beats it in one figure, and loses in neither: see ranking.py.
 * @param {Row[]} rows Of one interface, and each with both figures.
 * @param {Figure} x
 * @param {Figure} y
 */
export function paretoFront(rows, x, y) {
  if (!x.better || !y.better) return new Set(/** @type {Row[]} */ ([]));
  let rest = rows.map((row) => ({ row, x: row.figures[x.key], y: row.figures[y.key] }));
  /** @param {typeof rest} others */
  const unbeatenBy = (others) =>
    rest.filter((one) => !others.some((o) => verdict(o.x, one.x, x) + verdict(o.y, one.y, y) > 0));
  const front = new Set(/** @type {Row[]} */ ([]));
  while (rest.length) {
    const unbeaten = unbeatenBy(rest), best = unbeaten.length ? unbeaten : rest;
    for (const { row } of best) front.add(row);
    rest = unbeatenBy(best).filter(({ row }) => !front.has(row));
  }
  return new Set(rows.filter((row) => front.has(row)));
}
