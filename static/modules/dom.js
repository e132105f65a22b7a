// Making elements, and putting a new page in the place of the old.

/** @import { Picture } from "./types.js" */
/** @typedef {Node | string | false | null | undefined | 0} Child */

const SVG = "http://www.w3.org/2000/svg";
/** @type {any} Idiomorph is no module. */
const vendor = window;

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {(within: ParentNode, selector: string) => HTMLElement[]} */
export const all = (within, selector) => /** @type {HTMLElement[]} */ ([...within.querySelectorAll(selector)]);

/** @type {(event: Event, selector: string) => (HTMLElement & { name: string, value: string }) | null} */
export const hit = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/** @type {(children: Child[]) => (Node | string)[]} */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/** @type {(element: Element | null | undefined, ...children: Child[]) => void} */
export const fillWith = (element, ...children) => element?.replaceChildren(...present(children));

/**
 * An element. Attributes that are false or missing are left out, and text stays text.
 * @type {(tag: string, attributes?: Record<string, string | number | boolean | null | undefined>, ...children: Child[]) => HTMLElement}
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== null && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/** A button for `act`. @type {(act: string, attributes: Parameters<typeof el>[1], ...children: Child[]) => HTMLElement} */
export const button = (act, attributes, ...children) => el("button", { type: "button", class: "button", "data-act": act, ...attributes }, ...children);

/** @param {Picture} layers */
export function picture(layers) {
  const svg = document.createElementNS(SVG, "svg");
  for (const [name, value] of Object.entries({ class: "picture", "aria-hidden": "true", viewBox: "0 0 48 48" })) svg.setAttribute(name, value);
  for (const [symbol, transform] of layers) {
    const use = svg.appendChild(document.createElementNS(SVG, "use"));
    use.setAttribute("href", `${byId("words").dataset.deck}#${symbol}`);
    if (transform) use.setAttribute("transform", transform);
  }
  return svg;
}

/** A hidden page is never painted, and doesn't wait. @param {() => void} act */
export const afterPaint = (act) => (document.hidden ? setTimeout(act) : requestAnimationFrame(() => setTimeout(act)));

/** @param {string} html */
export function pageIn(html) {
  const page = /** @type {HTMLElement} */ (new DOMParser().parseFromString(html, "text/html").getElementById("page"));
  for (const each of all(page, "noscript")) each.remove();
  return page;
}

/** Change `shown` as little as makes it like `fresh`. An open panel stays open. @type {(shown: HTMLElement, fresh: HTMLElement) => void} */
export function morph(shown, fresh) {
  const ignoreActiveValue = Boolean(document.activeElement?.matches("[type=number]"));
  const callbacks = {
    beforeAttributeUpdated: (/** @type {string} */ name) => name !== "open",
    beforeNodeMorphed: (/** @type {Element} */ old, /** @type {Node} */ now) => !old.isEqualNode(now) || old.matches?.(":has(input)"),
  };
  vendor.Idiomorph.morph(shown, fresh, { ignoreActiveValue, callbacks });
}

/** Morph the whole page, and keep the keyboard's place in it. @param {HTMLElement} fresh */
export function morphTo(fresh) {
  const focused = byId("page").querySelector(":focus-visible");
  const isInCorner = focused?.closest("#undoing");
  const shown = new Set(all(document, "#page .picture"));
  // Taking a focused button away would lay the page out half-way.
  if (!focused && document.activeElement instanceof HTMLButtonElement) document.activeElement.blur();
  morph(byId("page"), fresh);
  // Cards are slow to lay out, so the figures are painted first and new pictures a frame later.
  for (const each of all(document, "#page .picture").filter((one) => !shown.has(one))) {
    const layers = [...each.children];
    each.replaceChildren();
    afterPaint(() => each.firstChild || each.append(...layers));
  }
  // A ticked radio button that is morphed into another group unticks that group's own.
  for (const preset of all(document, "#page [checked]")) Object.assign(preset, { checked: true });
  if (focused && (!focused.isConnected || focused.matches(":disabled"))) {
    const wanted = isInCorner ? ["#undoing button"] : ["#save:enabled", ".pick[data-act=answer]:enabled", "main .keys :enabled", "main button:enabled"];
    wanted.flatMap((selector) => all(document, selector))[0]?.focus();
  }
  document.dispatchEvent(new Event("drawn"));
}
