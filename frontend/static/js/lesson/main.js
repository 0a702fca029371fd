/** Starts a lesson: the board of its game, in the shell, fed by the script in the page. */

import { mountTable } from "../table/shell/mount.js";
import { LessonGuide } from "./guide.js";
import { LessonSource } from "./source.js";

const source = new LessonSource(JSON.parse(document.getElementById("lesson")?.textContent ?? ""));
const endButtons = [...document.querySelectorAll("[data-ways-on] > *")];

await mountTable({ source, guide: new LessonGuide(source, endButtons), api: null });
