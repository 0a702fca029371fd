/** Draws and names cards, and draws the piles. */

import { element, setAttributes, svgElement } from "../../lib/dom.js";
import { formatNumber, gettext, ngettext, pgettext } from "../../lib/i18n.js";

/** @import {Model} from "../contracts.js" */

/**
 * @param {string} href The sprite's address and the id of a whole card in it.
 */
export function createCard(href) {
  const art = svgElement("use", { href });
  const picture = svgElement("svg", { viewBox: "0 0 100 140", "aria-hidden": true }, art);
  return element("span", { class: "card" }, picture);
}

/**
 * @param {HTMLElement} card
 * @param {string} href
 * @returns {boolean} Whether the card looks different now.
 */
export function setCardArt(card, href) {
  const art = card.querySelector("use");
  if (!art || art.getAttribute("href") === href) return false;
  setAttributes(art, { href });
  return true;
}

/**
 * Returns a card's number as a noun. Swedish has a word for each, such as "sjua".
 * @param {number} number
 */
export function cardNoun(number) {
  const nouns = new Map([
    [-1, pgettext("card", "−1")],
    [0, pgettext("card", "0")],
    [1, pgettext("card", "1")],
    [2, pgettext("card", "2")],
    [3, pgettext("card", "3")],
    [4, pgettext("card", "4")],
    [5, pgettext("card", "5")],
    [6, pgettext("card", "6")],
    [7, pgettext("card", "7")],
    [8, pgettext("card", "8")],
    [9, pgettext("card", "9")],
    [10, pgettext("card", "10")],
    [11, pgettext("card", "11")],
    [12, pgettext("card", "12")],
    [13, pgettext("card", "13")],
    [14, pgettext("card", "14")],
    [15, pgettext("card", "15")],
    [16, pgettext("card", "16")],
    [17, pgettext("card", "17")],
    [18, pgettext("card", "18")],
    [19, pgettext("card", "19")],
    [20, pgettext("card", "20")],
  ]);
  return nouns.get(number) ?? formatNumber(number);
}

/**
 * Returns the noun as it stands alone: in Swedish "en sjua".
 * @param {number} number
 */
export function oneCard(number) {
  return pgettext("one card", "%(card)s", { card: cardNoun(number) });
}

/**
 * Returns the stock's label and look. Before the first deal it looks full, though the count is 0.
 * @param {Model} model
 * @param {number} count
 */
export function describeStock({ shown }, count) {
  if (shown.seq === 0 && count === 0) {
    return { label: gettext("Stock"), count: "", empty: false, deep: true };
  }
  const label = ngettext("Stock, %(count)s card", "Stock, %(count)s cards", count);
  return { label, count: String(count), empty: count <= 0, deep: count > 1 };
}

/** @param {[Node, Node][]} piles Each pile's spot and caption. */
export function createPiles(...piles) {
  const nodes = piles.map((parts) => element("div", { class: "pile" }, ...parts));
  return element("div", { class: "piles" }, ...nodes);
}

export function createPileCaption(text = "") {
  return element("span", { class: "pile-caption", "aria-hidden": true }, text);
}
