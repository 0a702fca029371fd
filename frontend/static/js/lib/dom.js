/** Makes and updates DOM nodes. A string is always text, never markup. */

/** @typedef {Record<string, string | number | boolean | null>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  setAttributes(node, attributes);
  node.append(...present(children));
  return node;
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Node[]} children
 */
export function svgElement(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(node, attributes);
  node.append(...children);
  return node;
}

/**
 * @param {Child | Child[]} content
 * @param {() => unknown} action
 * @param {Attributes} [attributes]
 */
export function button(content, action, attributes = {}) {
  const defaults = { type: "button", class: "button" };
  const node = element("button", { ...defaults, ...attributes }, ...[content].flat());
  node.addEventListener("click", () => {
    if (node.getAttribute("aria-disabled") !== "true") action();
  });
  return node;
}

/**
 * Null removes an attribute, and so does false, except that ARIA spells its booleans out.
 * @param {Element} node
 * @param {Attributes} attributes
 */
export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const spelt = name.startsWith("aria-");
    const text = value === true && !spelt ? "" : String(value);
    if (value === null || (value === false && !spelt)) node.removeAttribute(name);
    else if (node.getAttribute(name) !== text) node.setAttribute(name, text);
  }
}

/**
 * Leaves an unchanged text alone, so that a live region does not repeat it.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const filledFrom = new WeakMap();

/**
 * Builds a node's children again only when `facts` have changed. The focus stays with the control
 * of the same `name`.
 * @param {Element} node
 * @param {unknown} facts
 * @param {() => Child[]} build
 */
export function fill(node, facts, build) {
  const key = JSON.stringify(facts);
  if (filledFrom.get(node) === key) return;
  filledFrom.set(node, key);
  const active = document.activeElement;
  const name = node.contains(active) && active?.getAttribute("name");
  node.replaceChildren(...present(build()));
  const heir = name && node.querySelector(`[name="${name}"]`);
  if (heir instanceof HTMLElement) heir.focus();
}

/** @param {Child[]} children */
function present(children) {
  return children.flatMap((child) => (child ? [child] : []));
}
