// Serves the game on loopback, at the port PORT, with its matches in DATABASE_URL.

import { env } from "node:process";
import { PostgresStore } from "bgio-postgres";
import { Server } from "boardgame.io/dist/cjs/server.js";
import { game } from "./game.js";

const db = new PostgresStore(env.DATABASE_URL, { logging: false });
const server = Server({ games: [game], db, origins: [] });
await server.run({ port: { host: "127.0.0.1", port: Number(env.PORT) } });
