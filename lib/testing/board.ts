import { spawn, type ChildProcessWithoutNullStreams } from "node:child_process";
import { once } from "node:events";
import os from "node:os";
import path from "node:path";
import { createClient } from "@/lib/core/api/client";
import { NOTHING_INSTALLED } from "./nothing-installed";
import { createServerDatabase } from "./server-database";
import { removeFolder, temporaryFolder } from "./temporary-folder";

export const BOARD_TOKEN = "board-admin-token-0123456789abcdef0123456789";

type Variables = Record<string, string | undefined>;

/** This checkout's build, unless TEST_BIN names another, such as an installed package's. */
export const binPath = () => process.env.TEST_BIN ?? path.resolve("bin/swarmboard.mjs");

/** However a test ends, even killed, what it started does not outlive it. */
const TETHER = 'data:text/javascript,process.once("disconnect", () => process.exit(1)).channel.unref()';

/** Starts the built command in a process group of its own, with none of the developer's environment. */
export function launch(args: string[], variables: Variables = {}) {
  const child = spawn(process.execPath, ["--import", TETHER, binPath(), ...args], {
    env: {
      PATH: process.env.PATH,
      HOME: path.join(os.tmpdir(), "swarmboard-test-home"),
      ...NOTHING_INSTALLED,
      ...variables,
    } as never,
    stdio: ["ignore", "pipe", "pipe", "ipc"],
    detached: true,
  }) as ChildProcessWithoutNullStreams;
  let isRunning = true;
  const output = { stdout: "", stderr: "" };
  child.stdout.setEncoding("utf8").on("data", (text) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text) => (output.stderr += text));
  // Its children share its standard error, so this waits for them too.
  const ended = once(child, "close").then(([code]) => {
    isRunning = false;
    return { code: code as number | null, ...output };
  });
  return {
    pid: child.pid as number,
    child,
    output,
    ended,
    /** Signals the whole group, as a terminal does, and waits for it to end. */
    stop(signal: NodeJS.Signals = "SIGINT") {
      if (isRunning) process.kill(-(child.pid as number), signal);
      return ended;
    },
  };
}

/** Runs a command to its end. Resolves with `{ code, stdout, stderr }`. */
export const runCommand = (args: string[], variables?: Variables) => launch(args, variables).ended;

/** Launches `serve`, `web` or `worker`, and waits until it says that it is ready. */
export async function launchReady(args: string[], variables?: Variables) {
  const started = launch(args, variables);
  await new Promise<void>((resolve, reject) => {
    started.child.stdout.on("data", () => started.output.stdout.includes("ready") && resolve());
    void started.ended.then(({ stderr }) => reject(new Error(`swarmboard ${args[0]} ended: ${stderr}`)));
  });
  return started;
}

export interface BoardOptions {
  env?: Variables;
  port?: number;
  command?: "serve" | "web";
  /** One that the caller makes and removes. */
  dataDir?: string;
  /** The embedded database even where TEST_DATABASE_URL is set. */
  embedded?: boolean;
}

/** The built product with an admin token and the example, and no owner yet. */
export async function startTestBoard({
  command = "serve",
  port = 0,
  embedded,
  ...options
}: BoardOptions = {}) {
  const server = embedded || options.env?.DATABASE_URL ? undefined : process.env.TEST_DATABASE_URL;
  const database = server ? await createServerDatabase(server) : undefined;
  const dataDir = options.dataDir ?? temporaryFolder();
  const env = {
    SWARMBOARD_ADMIN_TOKEN: BOARD_TOKEN,
    SWARMBOARD_DATA: dataDir,
    DATABASE_URL: database?.url,
    ...options.env,
  };
  const start = (on: number | string) => launchReady([command, "--port", String(on)], env);
  const first = await start(port);
  const printed = new URL(/https?:\S+/.exec(first.output.stdout)?.[0] ?? "");
  const url = port ? `http://127.0.0.1:${port}` : printed.origin;

  const board = {
    url,
    /** The address that it printed: the set-up link, unless it had an owner. */
    setupLink: printed.href,
    dataDir,
    env,
    process: first,
    /** The REST client, as the admin token. */
    api: createClient({ baseUrl: url, headers: { authorization: `Bearer ${BOARD_TOKEN}` } }),
    /** Runs a command against this board. Resolves with its standard output, and throws if it fails. */
    async cli(...args: string[]) {
      const { code, stdout, stderr } = await runCommand(args, {
        ...env,
        SWARMBOARD_URL: url,
        SWARMBOARD_TOKEN: BOARD_TOKEN,
      });
      if (code !== 0) throw new Error(`swarmboard ${args[0]} exited with ${code}: ${stderr}`);
      return stdout;
    },
    /** Comes back on the same port and data. SIGKILL makes it a crash. */
    async restart(signal?: NodeJS.Signals) {
      await board.process.stop(signal);
      board.process = await start(new URL(url).port);
    },
    async close() {
      await board.process.stop("SIGKILL");
      await database?.stop();
      if (!options.dataDir) removeFolder(dataDir);
    },
  };
  return board;
}

export type TestBoard = Awaited<ReturnType<typeof startTestBoard>>;
