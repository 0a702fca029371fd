/** Starts a live table: the board of its game, in the shell, fed by the socket. */

import { TableApi } from "./api.js";
import { Hints } from "./hints.js";
import { LiveSource } from "./live-source.js";
import { mountTable, page } from "./mount.js";

const { id = "", csrf = "" } = page;
const api = new TableApi(id, csrf);

await mountTable({ source: new LiveSource(id), guide: new Hints(api), api });
