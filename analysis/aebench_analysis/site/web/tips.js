// Explains an element with `data-tip` while it has the pointer or the focus.

import { h } from "site/dom.js";

const MARGIN = 8;

export function watchTips() {
  const tip = h("div", { id: "tip", role: "tooltip", hidden: true });
  document.querySelector("footer").append(tip);
  /** @type {Element | null} */
  let explained = null;

  /** @param {Element | null} target */
  function explain(target) {
    explained?.removeAttribute("aria-describedby");
    const owner = target?.closest("[data-tip]");
    explained = owner && target;
    tip.hidden = !owner;
    if (!owner) return;
    explained.setAttribute("aria-describedby", tip.id);
    tip.textContent = owner.getAttribute("data-tip");
    const box = owner.getBoundingClientRect();
    const right = document.documentElement.clientWidth - tip.offsetWidth - MARGIN;
    const above = box.top - tip.offsetHeight - MARGIN;
    tip.style.left = `${scrollX + Math.max(MARGIN, Math.min(box.left, right))}px`;
    tip.style.top = `${scrollY + (above > 0 ? above : box.bottom + MARGIN)}px`;
  }

  for (const type of ["pointerover", "focusin"]) {
    addEventListener(type, (event) => explain(/** @type {Element} */ (event.target)));
  }
  for (const type of ["focusout", "popstate", "revisit"]) {
    addEventListener(type, () => explain(null));
  }
  addEventListener("keydown", (event) => event.key === "Escape" && explain(null));
}
