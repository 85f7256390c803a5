// Lists and counts in sentences.

/** @template T @param {T[]} items */
export const distinct = (items) => [...new Set(items)];

/** @param {number} number @param {string} noun */
export const count = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** A list that is cut short if it is long. @param {string[]} names */
export const some = (names, most = 5) =>
  names.slice(0, most).join(", ") + (names.length > most ? ` and ${names.length - most} more` : "");

/** @template T @param {T[]} items @returns {(T | string)[]} */
export const commas = (items) => items.flatMap((item, index) => index ? [", ", item] : [item]);

/** A name with the signs that follow it everywhere. @param {Row} row */
export const signed = (row) => `${row.name} ${row.signs}`.trim();

/** @param {Value} value @param {Figure} figure */
export const withUnit = (value, figure) => `${value.text} ${figure.unit}`.trim();

/** Breaks a text between words. @param {string} text @param {number} width */
export function wrapped(text, width) {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.split(" ")) {
    const fits = lines.length && lines.at(-1).length + word.length < width;
    lines.push(fits ? `${lines.pop()} ${word}` : word);
  }
  return lines;
}
