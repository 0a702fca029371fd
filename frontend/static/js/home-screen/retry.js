/** Loads the page that the offline page stands in for: on a tap, and when the network is back. */

document.getElementById("retry")?.addEventListener("click", () => location.reload());
window.addEventListener("online", () => location.reload());
