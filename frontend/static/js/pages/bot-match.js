/** Keeps the line under each "Play against bots" in step with the choices behind it. */

function showChoices() {
  for (const details of document.querySelectorAll(".bot-match")) {
    const checked = [...details.querySelectorAll(":checked")];
    const words = checked.map((choice) => choice.getAttribute("data-short"));
    details.querySelector("[data-chosen]")?.replaceChildren(words.join(" · "));
  }
}

document.addEventListener("change", showChoices);
// Going back restores the choices without a change event.
window.addEventListener("pageshow", showChoices);
