/** Each game has a form of its own, so the links between them carry what has been typed. */

const tabs = /** @type {HTMLElement} */ (document.querySelector("[data-carries]"));
const form = /** @type {HTMLFormElement} */ (document.getElementById(tabs.dataset.carries ?? ""));

for (const link of tabs.querySelectorAll("a")) {
  link.addEventListener("click", () => {
    const typed = [...new FormData(form)].filter(([name]) => name !== "csrfmiddlewaretoken");
    link.search = String(new URLSearchParams(typed.map(([name, value]) => [name, `${value}`])));
  });
}
