/** Modal dialogs. The browser traps the focus, closes on Escape and gives the focus back. */

import { button, element } from "./dom.js";
import { gettext } from "./i18n.js";
import { icon } from "./icons.js";

/** @import {Child} from "./dom.js" */

/** A second tap that lands this soon was meant for what lay under the dialog. */
export const TAP_GUARD_MS = 350;

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function openDialog(title, ...content) {
  const close = button(icon("close"), () => dialog.close(), {
    class: "icon-button",
    "aria-label": gettext("Close"),
  });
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
 * An address to copy by hand, since plain HTTP has no clipboard.
 * @param {string} url
 * @param {string} label
 */
export function linkField(url, label) {
  const field = element("input", { type: "text", readonly: true, value: url, "aria-label": label });
  field.addEventListener("focus", () => field.select());
  return field;
}

/**
 * Asks before something that cannot be undone. The focus starts on the harmless answer.
 * @param {{title: string, text: string, yes: string}} question
 * @param {() => unknown} action
 */
export function confirmFirst({ title, text, yes }, action) {
  const onConfirm = () => {
    dialog.close();
    action();
  };
  const cancelButton = button(gettext("Cancel"), () => dialog.close(), { autofocus: true });
  const confirmButton = button(yes, onConfirm, { class: "button primary", "aria-disabled": true });
  setTimeout(() => confirmButton.removeAttribute("aria-disabled"), TAP_GUARD_MS);
  const answers = element("div", { class: "button-row" }, cancelButton, confirmButton);
  const dialog = openDialog(title, element("p", {}, text), answers);
  return dialog;
}
