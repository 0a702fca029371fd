/** The score pad: it shows the setup or the match, and the keypad over them. */

import { element, rebuildIfChanged, setText } from "../lib/dom.js";
import { Keypad } from "./keypad.js";
import { scoreMatch } from "./scoring.js";
import { Setup } from "./setup.js";
import { buildSheet, headline } from "./sheet.js";
import { Store } from "./store.js";

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const store = new Store(draw);
const setup = new Setup(/** @type {HTMLFormElement} */ (byId("setup")), store);
const keypad = new Keypad(/** @type {HTMLDialogElement} */ (byId("keypad")), store);
const spoken = element("p", { class: "visually-hidden", role: "status" });
const actions = {
  enter: (/** @type {number} */ index) => keypad.open(index),
  newMatch: () => store.update({ match: null, draft: null }),
};

function draw() {
  const { match } = store.pad;
  byId("not-kept").hidden = store.isKept;
  byId("setup").hidden = Boolean(match);
  byId("sheet").hidden = !match;
  // First, so that the focus is back on the sheet when that is built again.
  keypad.draw();
  if (match) rebuildIfChanged(byId("sheet"), match, () => buildSheet(match, actions));
  else setup.draw();
  setText(spoken, match ? headline(match, scoreMatch(match)) : "");
}

byId("sheet").after(spoken);
// A link's game is chosen once, so that a reload keeps a later choice.
setup.chooseGame(new URLSearchParams(location.search).get("game") ?? store.pad.setup.game);
history.replaceState(null, "", location.pathname);
