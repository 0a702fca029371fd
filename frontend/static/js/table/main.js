/** Starts a live table: the board of its game, in the shell, fed by the socket. */

import { ChatDrawer } from "../chat/chat-drawer.js";
import { TableApi } from "../lib/api.js";
import { Hints } from "./live/hints.js";
import { LiveSource } from "./live/source.js";
import { mountTable, pageData } from "./shell/mount.js";

const { id = "", next } = pageData;
const api = new TableApi(id);
const drawer = new ChatDrawer();
const source = new LiveSource(id, drawer, next !== undefined);

await mountTable({ source, guide: new Hints(api), api });
drawer.mount();
