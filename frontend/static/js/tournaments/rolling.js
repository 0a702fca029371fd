/** Nobody scrolls a projector, so a list that is too long for it turns its own pages. */

const PAGE_MS = 8000;

export function rollLongLists() {
  let turns = 0;
  const show = () => {
    for (const list of document.querySelectorAll(".boards > .panel")) {
      const step = 0.85 * list.clientHeight;
      const pages = 1 + Math.ceil((list.scrollHeight - list.clientHeight) / step);
      list.scrollTop = (turns % pages) * step;
    }
  };
  setInterval(() => {
    turns += 1;
    show();
  }, PAGE_MS);
  document.addEventListener("htmx:afterSwap", show);
}
