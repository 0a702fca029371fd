/** Makes and updates DOM nodes. A string is always text, never markup. */

/** @typedef {Record<string, string | number | boolean | null>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/** How long a new control ignores taps, which were meant for what was there before it. */
export const TAP_GUARD_MS = 350;

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  setAttributes(node, attributes);
  node.append(...withoutBlanks(children));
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

/** @param {Element} node A button that has just appeared, perhaps under a finger. */
export function disableBriefly(node) {
  node.setAttribute("aria-disabled", "true");
  setTimeout(() => node.removeAttribute("aria-disabled"), TAP_GUARD_MS);
}

/**
 * Sets attributes. Null removes one, and so does false, except that `aria-*` gets "false".
 * @param {Element} node
 * @param {Attributes} attributes
 */
export function setAttributes(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const isAria = name.startsWith("aria-");
    const text = value === true && !isAria ? "" : String(value);
    if (value === null || (value === false && !isAria)) node.removeAttribute(name);
    else if (node.getAttribute(name) !== text) node.setAttribute(name, text);
  }
}

/**
 * Sets a node's text only if it differs, so that a live region does not repeat it.
 * @param {Node} node
 * @param {string} text
 */
export function setText(node, text) {
  if (node.textContent !== text) node.textContent = text;
}

/** @type {WeakMap<Element, string>} */
const builtFrom = new WeakMap();

/**
 * Rebuilds a node's children if `inputs` have changed since the last call. The focus moves to the
 * new control of the same `name`.
 * @param {Element} node
 * @param {unknown} inputs
 * @param {() => Child[]} build
 */
export function rebuildIfChanged(node, inputs, build) {
  const key = JSON.stringify(inputs);
  if (builtFrom.get(node) === key) return;
  builtFrom.set(node, key);
  const active = document.activeElement;
  const name = node.contains(active) && active?.getAttribute("name");
  node.replaceChildren(...withoutBlanks(build()));
  const replacement = name && node.querySelector(`[name="${name}"]`);
  if (replacement instanceof HTMLElement) replacement.focus();
}

/** @param {Child[]} children */
function withoutBlanks(children) {
  return children.flatMap((child) => (child ? [child] : []));
}
