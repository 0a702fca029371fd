/** Starts a key moment: the board of its game, in the shell, at the position in the page. */

import { mountTable } from "../table/shell/mount.js";
import { Moment } from "./moment.js";

const script = JSON.parse(document.getElementById("moment")?.textContent ?? "");
const { source, guide } = new Moment(script, [...document.querySelectorAll("[data-ways-on] > *")]);

await mountTable({ source, guide, api: null });
