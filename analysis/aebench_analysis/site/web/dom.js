// Builds elements. Text only ever becomes a text node, so no name can turn into markup.

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Record<string, unknown>} attributes `on…` are listeners, and `style` is an object.
 * @param {Content[]} content
 */
export function h(tag, attributes = {}, ...content) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null || value === undefined) continue;
    if (name.startsWith("on")) {
      element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    } else if (name === "style") {
      for (const [property, text] of Object.entries(value)) {
        element.style.setProperty(property, text);
      }
    } else element.setAttribute(name, value === true ? "" : String(value));
  }
  fill(element, content);
  return element;
}

/** @param {Element} element @param {Content[]} content */
export function fill(element, ...content) {
  element.replaceChildren();
  /** @param {Content} part */
  const add = (part) => Array.isArray(part) ? part.forEach(add) : part && element.append(part);
  add(content);
}

/** @param {string} href @param {Content[]} content */
export const link = (href, ...content) => h("a", { href }, content);

/** @param {Content} label @param {() => unknown} onclick @param {Record<string, unknown>} more */
export const button = (label, onclick, more = {}) =>
  h("button", { type: "button", class: "button", onclick, ...more }, label);

/** @param {Content[]} content */
export const small = (...content) => h("p", { class: "small" }, content);

/** @param {Content[]} content */
export const notice = (...content) => h("p", { class: "notice" }, content);

/** @param {string} title @param {Content[]} content */
export const card = (title, ...content) =>
  h("section", { class: "card" }, h("h2", {}, title), content);

/** @param {string} title @param {Content[]} content */
export const folded = (title, ...content) => h("details", {}, h("summary", {}, title), content);

/** @param {Content[][]} pairs @param {string} kind */
export const definitions = (pairs, kind = "terms") =>
  pairs.length && h(
    "dl",
    { class: kind },
    pairs.map(([term, text]) => h("div", {}, h("dt", {}, term), " ", h("dd", {}, text))),
  );

/** A box that the keyboard can scroll. @param {string} label @param {Content[]} content */
export const scroller = (label, ...content) =>
  h("div", { class: "scroller", role: "group", "aria-label": label, tabindex: 0 }, content);

/** @param {Content} label @param {boolean} checked @param {(checked: boolean) => void} change */
export function checkbox(label, checked, change) {
  const box = h("input", { type: "checkbox", checked, onchange: () => change(box.checked) });
  return h("label", { class: "check" }, box, label);
}

/**
 * @param {string} label
 * @param {{value: string, text: string, group?: string}[]} options
 * @param {string} chosen
 * @param {(value: string) => void} [change]
 */
export function select(label, options, chosen, change) {
  const id = label.toLowerCase().replace(/\W+/g, "-");
  const menu = h(
    "select",
    { id, onchange: () => change?.(menu.value) },
    grouped(options, (option) => option.group).map(([group, members]) => {
      const items = members.map(({ value, text }) =>
        h("option", { value, selected: value === chosen }, text)
      );
      return group ? h("optgroup", { label: group }, items) : items;
    }),
  );
  return h("div", { class: "field" }, h("label", { for: id }, label), menu);
}

/** @template T, K @param {T[]} items @param {(item: T) => K} keyOf @returns {[K, T[]][]} */
export function grouped(items, keyOf) {
  const groups = new Map(items.map((item) => [keyOf(item), /** @type {T[]} */ ([])]));
  for (const item of items) groups.get(keyOf(item)).push(item);
  return [...groups];
}
