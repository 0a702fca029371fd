/** The score pad: it shows the setup or the match, and the keypad over them. */

import { confirmFirst } from "../lib/dialogs.js";
import { element, rebuildIfChanged, setText } from "../lib/dom.js";
import { gettext } from "../lib/i18n.js";
import { findClubs } from "./clubs.js";
import { Keypad } from "./keypad.js";
import { Outbox } from "./outbox.js";
import { buildSaving } from "./saving.js";
import { scoreMatch } from "./scoring.js";
import { Setup } from "./setup.js";
import { buildSheet, headline, isUnsaved } from "./sheet.js";
import { Store } from "./store.js";

/** @import {Club} from "./members.js" */
/** @import {Match} from "./scoring.js" */

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @type {{clubs: Club[] | null, asked: Match | null}} */
const { clubs: given, asked } = JSON.parse(byId("given").textContent ?? "");
let clubs = findClubs(given, (answer) => {
  clubs = answer;
  draw();
});
const members = () => clubs.flatMap((club) => club.members.map(({ name }) => name));
const store = new Store(draw);
const outbox = new Outbox(store);
const setup = new Setup(/** @type {HTMLFormElement} */ (byId("setup")), store, members);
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
  // Not for the day, whose field changes at each digit that is typed.
  rebuildIfChanged(byId("saving"), [{ ...match, playedOn: "" }, store.pad.outbox, clubs], () =>
    buildSaving(store, clubs, outbox),
  );
  setText(spoken, match ? headline(match, scoreMatch(match)) : "");
}

/** @param {Match} stored A club's result or a tournament's table, to put on the pad. */
function load(stored) {
  const before = store.pad.match;
  const isSame = before?.key === stored.key;
  const isSeen = isSame && stored.versions?.every((one) => before.versions?.includes(one));
  if (isSeen && (isUnsaved(before) || stored.key in store.pad.outbox)) return;
  const match = { savedRounds: JSON.stringify(stored.rounds), ...stored };
  const open = () => {
    if (store.pad.outbox[stored.key]?.refusal) outbox.giveUp(stored.key);
    store.update({ match, draft: null });
  };
  const question = {
    title: gettext("Open this match?"),
    text: gettext("The scores of the match that is on the pad are erased."),
    yes: gettext("Open"),
  };
  if (before && isUnsaved(before)) confirmFirst(question, open);
  else open();
}

byId("sheet").after(spoken);
// A link's game is chosen once, so that a reload keeps a later choice.
setup.chooseGame(new URLSearchParams(location.search).get("game") ?? store.pad.setup.game);
history.replaceState(null, "", location.pathname);
if (asked) load(asked);
outbox.send();
