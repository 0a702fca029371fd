/** Starts a replay: the board of its game, in the shell, fed by a finished match. */

import { mountTable } from "../table/shell/mount.js";
import { ReplayControls } from "./controls.js";
import { ReplaySource, StateLoader } from "./source.js";

const replay = JSON.parse(document.getElementById("replay")?.textContent ?? "");
const source = new ReplaySource(replay.table, new StateLoader(replay.states), replay);
const guide = new ReplayControls(source, replay, {
  viewpoint: /** @type {HTMLSelectElement} */ (document.getElementById("viewpoint")),
  about: /** @type {HTMLElement} */ (document.getElementById("about")),
  wayBack: document.getElementById("way-back"),
});

await mountTable({ source, guide, api: null, replayId: replay.table.id });
