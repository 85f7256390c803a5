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
 * A row is off the front if another beats it in one figure, and loses in neither.
 * @param {Row[]} rows Of one interface, and each with both figures.
 * @param {Figure} x
 * @param {Figure} y
 */
export function paretoFront(rows, x, y) {
  if (!x.better || !y.better) return new Set(/** @type {Row[]} */ ([]));
  const points = rows.map((row) => [row.figures[x.key], row.figures[y.key]]);
  /** @param {Value[]} point */
  const beaten = (point) =>
    points.some((other) => verdict(other[0], point[0], x) + verdict(other[1], point[1], y) > 0);
  return new Set(rows.filter((_, index) => !beaten(points[index])));
}
