/** Modal dialogs. The browser traps the focus, closes on Escape and gives the focus back. */

import { button, disableBriefly, element, TAP_GUARD_MS } from "./dom.js";
import { gettext } from "./i18n.js";
import { icon } from "./icons.js";

/** @import {Child} from "./dom.js" */

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const close = closeButton(() => dialog.close());
  const head = element("div", { class: "dialog-head" }, element("h2", {}, title), close);
  const body = element("div", { class: "dialog-body" }, head, ...content);
  const dialog = element("dialog", { class: "table-dialog", "aria-label": title }, body);
  const opened = performance.now();
  dialog.addEventListener("click", (event) => {
    if (event.target === dialog && performance.now() - opened > TAP_GUARD_MS) dialog.close();
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/**
 * Asks for confirmation before an action that cannot be undone. The focus starts on Cancel.
 * @param {{title: string, text: string, yes: string}} question
 * @param {() => unknown} action
 */
export function confirmFirst({ title, text, yes }, action) {
  const onConfirm = () => {
    dialog.close();
    action();
  };
  const cancelButton = button(gettext("Cancel"), () => dialog.close(), { autofocus: true });
  const confirmButton = button(yes, onConfirm, { class: "button primary" });
  disableBriefly(confirmButton);
  const answers = element("div", { class: "button-row" }, cancelButton, confirmButton);
  const dialog = openDialog(title, element("p", {}, text), answers);
  return dialog;
}

/** @param {() => void} close */
export function closeButton(close) {
  return button(icon("close"), close, { class: "icon-button", "aria-label": gettext("Close") });
}
