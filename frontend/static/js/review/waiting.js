/** Shows how far the coach has come, and loads the page again when it is done. */

const ASK_MS = 700;
const bar = /** @type {HTMLProgressElement} */ (document.querySelector("progress"));

async function ask() {
  const answer = await fetch(bar.dataset.url ?? "").catch(() => null);
  // A refusal is for the page to explain. With no network, or a site that is unwell, it waits.
  if (answer && answer.status !== 202 && answer.status < 500) return location.reload();
  if (answer?.status === 202) bar.value = (await answer.json()).progress;
  setTimeout(ask, ASK_MS);
}

setTimeout(ask, ASK_MS);
