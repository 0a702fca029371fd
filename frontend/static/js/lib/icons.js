/** The icons: line drawings on a grid of 24 by 24. */

import { button, svgElement } from "./dom.js";

const SPEAKER = "M4 9.5v5h3.5L12 19V5L7.5 9.5z";
const PATHS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  log: "M4 12a8 8 0 102.5-5.8L4 8.5M4 4v4.5h4.5M12 8v4.5l3 2",
  chat: "M4 5h16v11h-9l-4 4v-4H4zM8 9h8M8 12h5",
  sheet: "M5 3h14v18H5zM5 8h14M12 3v18M5 16h14",
  sound: `${SPEAKER}M15.5 9a4 4 0 010 6M18 6a8 8 0 010 12`,
  muted: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  eye: "M2 12q10-13 20 0-10 13-20 0zM12 9.5a2.5 2.5 0 100 5 2.5 2.5 0 000-5z",
  swap: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  arrive: "M12 4v15M6 13l6 6 6-6",
  leave: "M12 20V5M6 11l6-6 6 6",
  plus: "M12 5v14M5 12h14",
  erase: "M9 5h12v14H9l-7-7zM12 9l6 6M18 9l-6 6",
  check: "M5 13l5 5 9-12",
  bot: "M5 8h14v11H5zM12 8V4M9.5 12.5v2M14.5 12.5v2M2 12v3M22 12v3",
  away: "M20 14.5A8.5 8.5 0 119.5 4 7 7 0 0020 14.5z",
  turn: "M8 5l10 7-10 7z",
  hint: "M9 17c0-3-3-4-3-8a6 6 0 0112 0c0 4-3 5-3 8zM10 21h4",
  pause: "M8 5v14M16 5v14",
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  rewind: "M6 5v14M18 5l-7 7 7 7",
  skip: "M18 5v14M6 5l7 7-7 7",
  link: "M10 14l4-4M11 7l1-1a4 4 0 016 6l-1 1M13 17l-1 1a4 4 0 01-6-6l1-1",
  star: "M12 3l2.7 5.8 6.3.8-4.6 4.4 1.2 6.3-5.6-3.1-5.6 3.1 1.2-6.3L3 9.6l6.3-.8z",
  crown: "M4 18L3 7l5.5 4.5L12 5l3.5 6.5L21 7l-1 11z",
};

/** @typedef {keyof typeof PATHS} Icon */

/** @param {Icon} name */
export function icon(name) {
  const attributes = {
    class: `table-icon ${name}-icon`,
    viewBox: "0 0 24 24",
    "aria-hidden": true,
  };
  return svgElement("svg", attributes, svgElement("path", { d: PATHS[name] }));
}

/**
 * @param {Icon} name Also the button's `name`.
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(name, label, action, className = "icon-button") {
  return button(icon(name), action, { class: className, name, "aria-label": label, title: label });
}
