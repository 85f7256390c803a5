// Shows the view that the address names.

import { current, entry } from "site/address.js";
import { fill, h, link } from "site/dom.js";
import { watchTips } from "site/tips.js";
import { about } from "site/views/about.js";
import { compare } from "site/views/compare.js";
import { design } from "site/views/design.js";
import { designs } from "site/views/designs.js";
import { explore } from "site/views/explore.js";
import { home } from "site/views/home.js";
import { studies, study } from "site/views/studies.js";

/** @type {Map<string, View | (() => Page)>} */
const VIEWS = new Map(
  Object.entries({ "": home, explore, compare, designs, design, studies, study, about }),
);

const main = document.querySelector("main");
/** How far each entry of the history was scrolled. @type {Map<string, number>} */
const scrolled = new Map();
/** @type {AbortController | undefined} */
let latest;

/** @param {Error} error @returns {Page} */
function failure(error) {
  const ways = [link("#/", "the front page"), " or ", link("#/designs", "the list of designs")];
  return {
    title: "Nothing to show",
    content: h(
      "div",
      { class: "page heading" },
      h("h1", {}, "Nothing to show"),
      h("p", {}, error.message, " Try ", ways, "."),
    ),
  };
}

/** @param {AbortSignal} signal */
async function build(signal) {
  const { view, params } = current();
  try {
    if (!VIEWS.has(view)) throw new Error(`This site has no page “${view}”.`);
    return await VIEWS.get(view)(params, signal);
  } catch (error) {
    return failure(/** @type {Error} */ (error));
  }
}

function focusHeading() {
  const heading = main.querySelector("h1");
  heading.tabIndex = -1;
  heading.focus({ preventScroll: true });
}

/** @param {boolean} staying Whether a control asked for it, which then keeps the focus. */
async function show(staying) {
  const first = !latest;
  latest?.abort();
  const { signal } = latest = new AbortController();
  const top = staying ? scrollY : scrolled.get(entry()) ?? 0;
  const focused = staying && document.activeElement.id;
  main.setAttribute("aria-busy", "true");

  const { title, content } = await build(signal);
  if (signal.aborted) return;
  fill(main, content);
  document.title = `${title} · aebench`;
  for (const item of document.querySelectorAll("[data-views]")) {
    const here = item.getAttribute("data-views").split(" ").includes(current().view);
    item.setAttribute("aria-current", here ? "page" : "false");
  }
  const control = focused && document.getElementById(focused);
  if (control) control.focus({ preventScroll: true });
  else if (!first) focusHeading();
  scrollTo(0, top);
  main.setAttribute("aria-busy", "false");
}

history.scrollRestoration = "manual";
addEventListener("scroll", () => {
  if (main.getAttribute("aria-busy") === "false") scrolled.set(entry(), scrollY);
});
addEventListener("popstate", () => show(false));
addEventListener("revisit", () => show(true));
document.getElementById("skip").addEventListener("click", focusHeading);
watchTips();
show(false);
