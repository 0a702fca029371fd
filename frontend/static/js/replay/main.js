/** Starts a replay: the board of its game, in the shell, fed by a finished match. */

import { mountTable } from "../table/shell/mount.js";
import { Remote } from "./controls.js";
import { ReplaySource, States } from "./source.js";

const replay = JSON.parse(document.getElementById("replay")?.textContent ?? "");
const source = new ReplaySource(replay.table, new States(replay.states), replay);
const guide = new Remote(source, replay.deals, {
  viewpoint: /** @type {HTMLSelectElement} */ (document.getElementById("viewpoint")),
  about: /** @type {HTMLElement} */ (document.getElementById("about")),
});

await mountTable({ source, guide, api: null, finished: replay.table.id });
