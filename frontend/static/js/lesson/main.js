/** Starts a lesson: the board of its game, in the shell, fed by the script in the page. */

import { mountTable } from "../table/shell/mount.js";
import { Coach } from "./guide.js";
import { LessonSource } from "./source.js";

const source = new LessonSource(JSON.parse(document.getElementById("lesson")?.textContent ?? ""));
const waysOn = [...document.querySelectorAll("[data-ways-on] > *")];

await mountTable({ source, guide: new Coach(source, waysOn), api: null });
