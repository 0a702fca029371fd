/** Sends the key that a guest's installed page starts with. In a browser's tab it is dropped. */

import { load } from "../lib/storage.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("start"));
const key = location.hash.slice(1);

history.replaceState(null, "", location.pathname);
// Only Apple's browsers have this property. A link that somebody sends opens where it is false.
if (key && Reflect.get(navigator, "standalone") && !load("app-started")) {
  form.querySelector("[name=key]")?.setAttribute("value", key);
  form.submit();
} else {
  location.replace("/");
}
