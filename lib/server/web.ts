import { once } from "node:events";
import http from "node:http";
import { createRequire } from "node:module";
import path from "node:path";
import { format, stripVTControlCharacters } from "node:util";
import { inProcess } from "@/lib/core/api/in-process";
import type { Actor } from "@/lib/core/actor";
import { closeEventStreams } from "./api/event-stream";
import { serveApi } from "./api/serve-api";
import { db } from "@/lib/core/db/client";
import { env } from "@/lib/core/env";
import { log } from "@/lib/core/log";
import { isBuilt } from "@/lib/core/processes/entries";
import { decodeText } from "@/lib/tfw/encoding";
import { listen, type Address } from "./address";
import { forwardedHeaderGuard } from "./forwarded-headers";
import { invoke } from "./api/invoke";
import { operations } from "./api/registry";

/** Longer than the minute for which proxies keep a connection, so that it is never this side that closes one. */
const KEEP_ALIVE_MS = 75_000;
const FINISH_MS = 5000;

type CreateApp = (options: { dir: string; dev: boolean; hostname: string; port: number }) => {
  prepare(): Promise<void>;
  getRequestHandler(): http.RequestListener;
};

function logConsole(): void {
  const levels = { log: log.debug, info: log.debug, warn: log.warn, error: log.error };
  for (const [name, write] of Object.entries(levels))
    console[name as keyof typeof levels] = (...parts) =>
      write(stripVTControlCharacters(format(...parts)).trim());
}

/** The build carries its own copy of Next.js, which takes its configuration the way its stock server hands it over. */
async function loadPages({ host, port }: Address): Promise<http.RequestListener> {
  const dir = path.join(env.packageRoot(), isBuilt ? "dist/web" : "");
  const load = createRequire(path.join(dir, "package.json"));
  if (isBuilt) {
    const { config } = load("./.next/required-server-files.json") as { config: unknown };
    Object.assign(process.env, {
      NODE_ENV: "production",
      __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(config),
    });
  }
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  // Next.js writes to the console, and a log is of more use when every line of it has one shape.
  if (isBuilt) logConsole();
  process.chdir(dir);
  const app = (load("next") as CreateApp)({ dir, dev: !isBuilt, hostname: host, port });
  await app.prepare();
  return app.getRequestHandler();
}

function invokeByName(name: string, actor: Actor, input: Record<string, unknown>) {
  const operation = operations.find(({ contract }) => contract.name === name);
  if (!operation) throw new Error(`There is no operation ${name}.`);
  return invoke(operation, { actor, signal: new AbortController().signal }, input);
}

/** Returns the way to stop, which lets the requests under way finish. */
export async function startWeb(address: Address): Promise<() => Promise<void>> {
  const guardHeaders = forwardedHeaderGuard();
  // The pages share this client. Their copy of Prisma would load its query compiler from a script, and keep it twice.
  db();
  // The detector of encodings takes a tenth of a second to load its tables, and would hold up every request meanwhile.
  decodeText(Buffer.from("swarmboard"));
  inProcess.invoke = invokeByName;
  const app = serveApi(await loadPages(address));
  const server = http.createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    guardHeaders(request);
    app(request, response);
  });
  await listen(server, address);
  return async () => {
    const closed = once(server.close(), "close");
    closeEventStreams();
    setInterval(() => server.closeIdleConnections(), 50);
    setTimeout(() => server.closeAllConnections(), FINISH_MS);
    await closed;
  };
}
