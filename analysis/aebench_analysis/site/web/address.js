// The address holds all the state of a view: `#/VIEW?PARAMETERS`. docs/site.md lists them.

export function current() {
  const [, view, query] = /^#?\/?([^?]*)\??(.*)$/s.exec(location.hash);
  return { view, params: new URLSearchParams(query) };
}

/** @param {string} view @param {Changes} changes @param {URLSearchParams} [base] */
export function address(view, changes = {}, base) {
  const params = new URLSearchParams(base);
  for (const [name, value] of Object.entries(changes)) {
    params.delete(name);
    for (const part of [value].flat().filter(Boolean)) params.append(name, part);
  }
  const query = String(params).replaceAll("%40", "@").replaceAll("%2C", ",");
  return `#/${view}${query && "?"}${query}`;
}

/** @param {{id: string}} design @param {Setting} [setting] */
export const designAddress = (design, setting) =>
  address("design", { name: design.id, table: setting?.id });

let entries = 0;
const newEntry = () => `${performance.timeOrigin}-${entries++}`;

/** A name for the present entry of the browser's history. @returns {string} */
export function entry() {
  if (!history.state) history.replaceState({ entry: newEntry() }, "");
  return history.state.entry;
}

/** Adds what a view took by default, so that a link outlasts a change of the defaults.
 * @param {Changes} changes */
export function pin(changes) {
  const { view, params } = current();
  const news = Object.entries(changes).filter(([name, value]) => params.get(name) !== value);
  history.replaceState(history.state, "", address(view, Object.fromEntries(news), params));
}

/**
 * Notes a change that the view shows by itself, as a step for the back button.
 * @param {Changes} changes
 * @param {string} [typing] The field that is being typed in, whose keys make one step together.
 */
export function amend(changes, typing) {
  const { view, params } = current();
  const target = address(view, changes, params);
  if (target === location.hash) return;
  if (typing && history.state?.typing === typing) history.replaceState(history.state, "", target);
  else history.pushState({ entry: newEntry(), typing }, "", target);
}

/** Notes a change, and has the view built again. @param {Changes} changes */
export function revisit(changes) {
  amend(changes);
  dispatchEvent(new Event("revisit"));
}
