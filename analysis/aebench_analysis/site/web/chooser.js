// Chooses the table: a technology, a stage and an operating point.

import { revisit } from "site/address.js";
import { front, sizeOf } from "site/data.js";
import { button, h, small } from "site/dom.js";
import { distinct } from "site/words.js";

const PARTS = /** @type {const} */ ([
  ["tech", "Technology"],
  ["stage", "Stage"],
  ["point", "Operating point"],
]);

/** With the number of its designs. @param {string} label @param {number} count */
export const tallied = (label, count) => [label, " ", h("small", {}, `(${count})`)];

/**
 * A row of buttons of which one is pressed, and what that one means.
 * @param {string} legend
 * @param {{label: Content, chosen: boolean, meaning: string, changes: Changes}[]} choices
 */
export function choice(legend, choices) {
  const buttons = choices.map(({ label, chosen, meaning, changes }, index) =>
    button(label, () => revisit({ ...changes, page: null, zoom: null }), {
      id: `${legend.replaceAll(" ", "-")}-${index}`,
      class: null,
      "aria-pressed": String(chosen),
      "data-tip": !chosen && (meaning || null),
    })
  );
  return h(
    "fieldset",
    { class: "choice" },
    h("legend", {}, legend),
    h("div", {}, buttons),
    small(choices.find(({ chosen }) => chosen)?.meaning),
  );
}

/**
 * Each part offers what exists beside the parts before it, and keeps those after it if it can.
 * @param {Setting} setting @param {Setting[]} settings @param {(to: Setting) => Changes} also
 */
export function settingChoices(setting, settings = front.tables, also = () => ({})) {
  return PARTS.map(([part, legend], level) => {
    /** @param {Setting} other @param {readonly (typeof PARTS[number])[]} parts */
    const agrees = (other, parts) => parts.every(([name]) => other[name] === setting[name]);
    const near = settings.filter((other) => agrees(other, PARTS.slice(0, level)));
    return choice(
      legend,
      distinct(near.map((other) => other[part])).map((label) => {
        const fitting = near.filter((other) => other[part] === label);
        const to = fitting.find((other) => agrees(other, PARTS.slice(level + 1))) ?? fitting[0];
        const changes = { table: to.id, ...also(to) };
        const counted = part === "stage" && settings === front.tables;
        return {
          label: counted ? tallied(label, sizeOf(to)) : label,
          chosen: label === setting[part],
          meaning: to.meanings[part],
          changes,
        };
      }),
    );
  });
}
