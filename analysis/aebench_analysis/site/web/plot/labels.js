// Finds room beside points for their names.

export const FONT = { family: "Helvetica, Arial, sans-serif", size: 11.5 };
const LINE = 14, CLEAR = 9, SAME = 3, MOST_TRIED = 150;

// Plotly's names for the places around a point, the best first.
const PLACES = Object.entries({
  "middle right": [1, 0],
  "middle left": [-1, 0],
  "top center": [0, -1],
  "bottom center": [0, 1],
  "top right": [1, -1],
  "top left": [-1, -1],
  "bottom right": [1, 1],
  "bottom left": [-1, 1],
});

const ruler = document.createElement("canvas").getContext("2d");
ruler.font = `${FONT.size}px ${FONT.family}`;

/** @typedef {{x: number, y: number, halfWidth: number, halfHeight: number}} Box */

/** @param {Box} a @param {Box} b */
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < a.halfWidth + b.halfWidth &&
  Math.abs(a.y - b.y) < a.halfHeight + b.halfHeight;

/** @param {{x: number, y: number}} point @param {Box} box */
const distance = ({ x, y }, box) =>
  Math.hypot(
    Math.max(0, Math.abs(x - box.x) - box.halfWidth),
    Math.max(0, Math.abs(y - box.y) - box.halfHeight),
  );

/**
 * No name covers another, or is nearer to another point than to its own. Only a foremost one may
 * cross the staircase. A point without room gets none.
 * @template {{x: number, y: number, text: string, foremost: boolean}} P
 * @param {P[]} points In pixels, the most important first.
 * @param {{x: number, y: number}[]} steps The corners that the staircase joins.
 * @param {number} width
 * @param {number} height
 */
export function placeLabels(points, steps, width, height) {
  const seen = points.filter(({ x, y }) => x >= 0 && x <= width && y >= 0 && y <= height);
  const lines = steps.slice(1).flatMap((to, index) => {
    const from = steps[index], across = (to.x - from.x) / 2, down = (to.y - from.y) / 2;
    return [
      { x: from.x + across, y: from.y, halfWidth: Math.abs(across), halfHeight: 0 },
      { x: to.x, y: from.y + down, halfWidth: 0, halfHeight: Math.abs(down) },
    ];
  });
  /** @type {Box[]} */
  const taken = [];
  return seen.slice(0, MOST_TRIED).flatMap((point) => {
    const halfWidth = ruler.measureText(point.text).width / 2 + 1, halfHeight = LINE / 2;
    const free = PLACES.map(([place, [across, down]]) => ({
      place,
      x: point.x + across * (CLEAR + halfWidth),
      y: point.y + down * (CLEAR + halfHeight - 1),
      halfWidth,
      halfHeight,
    })).filter((box) =>
      box.x > halfWidth && box.x < width - halfWidth &&
      box.y > halfHeight && box.y < height - halfHeight &&
      !taken.some((other) => overlap(box, other))
    );
    const others = seen.filter((other) => Math.hypot(other.x - point.x, other.y - point.y) > SAME);
    const plain = free.filter((box) =>
      others.every((other) => distance(other, box) > distance(point, box))
    );
    const box = plain.find((box) => !lines.some((line) => overlap(box, line))) ??
      (point.foremost && plain[0]);
    if (!box) return [];
    taken.push(box);
    return [{ ...point, place: box.place }];
  });
}
