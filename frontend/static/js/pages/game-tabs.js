/** Carries a form's values along when a tab switches to another game's form. */

const tabs = /** @type {HTMLElement} */ (document.querySelector("[data-carries]"));
const form = /** @type {HTMLFormElement} */ (document.getElementById(tabs.dataset.carries ?? ""));

for (const link of tabs.querySelectorAll("a")) {
  link.addEventListener("click", () => {
    const typed = [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken");
    link.search = String(new URLSearchParams(typed.map(([name, value]) => [name, `${value}`])));
  });
}
