// As much of the peer's packages as is used here, so that checking it needs none of them installed.

declare const process: { env: Record<string, string> };

declare module "bgio-postgres" {
  export class PostgresStore {
    constructor(url: string, options: object);
  }
}

declare module "boardgame.io/dist/cjs/server.js" {
  export function Server(options: object): { run(options: object): Promise<unknown> };
}
