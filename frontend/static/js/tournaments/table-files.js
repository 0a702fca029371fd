/** Fetches the table's files into the browser's cache while an entrant waits for the round. */

/** A whole room is doing this, so each phone takes its time. */
const PAUSE_MS = 200;

export async function fetchTableFiles() {
  const listed = document.getElementById("table-files")?.textContent;
  for (const url of listed ? JSON.parse(listed) : []) {
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    // The table's page asks again for any that is missing.
    await fetch(url, { priority: "low" })
      .then((response) => response.blob())
      .catch(() => null);
  }
}
