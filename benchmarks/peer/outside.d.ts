// What server.js takes from its packages, so that checking it needs none of them installed.

export const env: Record<string, string>;

export class PostgresStore {
  constructor(url: string, options: object);
}

export function Server(options: object): { run(options: object): Promise<unknown> };
