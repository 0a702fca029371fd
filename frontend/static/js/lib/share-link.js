/** Lets a user copy or share a link, by whatever means the browser has on this origin. */

/**
 * @param {HTMLInputElement} field
 * @returns {Promise<boolean>} Whether the link reached the clipboard.
 */
async function copy(field) {
  field.focus();
  field.setSelectionRange(0, field.value.length);
  // Plain HTTP has no clipboard API, but the old command works on a selection.
  if (!navigator.clipboard) return document.execCommand("copy");
  try {
    await navigator.clipboard.writeText(field.value);
    return true;
  } catch {
    return document.execCommand("copy");
  }
}

/**
 * @param {HTMLElement} panel
 * @param {string} [text] Goes before the link, where the browser can share.
 */
export function enableLinkSharing(panel, text) {
  const field = /** @type {HTMLInputElement} */ (panel.querySelector("input, textarea"));
  const status = /** @type {HTMLElement} */ (panel.querySelector("[role=status]"));
  const copyButton = /** @type {HTMLElement} */ (panel.querySelector("[data-copy]"));
  const shareButton = /** @type {HTMLElement} */ (panel.querySelector("[data-share]"));

  async function copyAndShowStatus() {
    status.textContent =
      ((await copy(field)) ? status.dataset.copied : status.dataset.failed) ?? "";
  }

  field.addEventListener("click", () => field.select());
  copyButton.addEventListener("click", copyAndShowStatus);
  shareButton.hidden = !("share" in navigator);
  shareButton.addEventListener("click", async () => {
    try {
      const link = { title: document.title, text, url: field.value };
      await navigator.share("line" in field.dataset ? { text: field.value } : link);
    } catch (error) {
      const cancelled = error instanceof DOMException && error.name === "AbortError";
      if (!cancelled) await copyAndShowStatus();
    }
  });
}
