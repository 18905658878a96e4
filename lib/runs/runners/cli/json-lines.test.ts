import { spawn } from "node:child_process";
import { once } from "node:events";
import net from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { jsonLines } from "./json-lines";

const launch = (script: string, stallSeconds = 50) => ({
  title: "The agent",
  binary: process.execPath,
  args: ["--eval", script],
  cwd: ".",
  env: {},
  stdin: "",
  stallSeconds,
});

const start = (...args: Parameters<typeof launch>) =>
  jsonLines({ ...launch(...args), signal: new AbortController().signal });

test("lines that are not JSON are skipped, and an early exit is explained", async () => {
  const lines = start(
    'console.log("Welcome\\n{\\"a\\":1}"); console.error("unknown option"); process.exitCode = 2',
  );
  expect((await lines.next()).value).toEqual({ a: 1 });
  await expect(lines.next()).rejects.toMatchObject({
    message: "The agent exited with 2 before it had replied. unknown option",
    retry: undefined,
  });
});

test("an exit ends it, even if something that it started holds its output open", async () => {
  const script = `require("child_process")
    .spawn(process.execPath, ["--eval", "setInterval(() => {}, 1000)"], { stdio: "inherit" }).unref()`;
  await expect(start(script, 3600).next()).rejects.toThrow("exited with 0");
});

test("a process that lingers after its last line is ended as soon as nobody reads on", async () => {
  const lines = start("console.log(process.pid); setInterval(() => {}, 1000)", 3600);
  const { value: pid } = await lines.next();
  await lines.return(undefined as never);
  await vi.waitFor(() => expect(() => process.kill(pid as number, 0)).toThrow("ESRCH"), { timeout: 30_000 });
});

test("a silent process is killed, and may be tried again", async () => {
  await expect(start("setInterval(() => {}, 1000)", 0.2).next()).rejects.toMatchObject({
    message: expect.stringContaining("printed nothing"),
    retry: {},
  });
});

test("the process does not outlive a worker that is killed", async () => {
  const server = net.createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  const agent = launch(
    `require("net").connect(${(server.address() as net.AddressInfo).port}, "127.0.0.1"); console.log("{}")`,
  );
  const script = `import { jsonLines } from "${new URL("json-lines.ts", import.meta.url).href}";
    for await (const _ of jsonLines({ ...${JSON.stringify(agent)}, signal: new AbortController().signal })) console.log("running");`;
  const worker = spawn(process.execPath, ["--import", "tsx", "--input-type", "module", "--eval", script]);
  onTestFinished(() => void worker.kill());

  const [[socket]] = await Promise.all([once(server, "connection"), once(worker.stdout, "data")]);
  worker.kill("SIGKILL");
  await expect(once(socket.resume(), "close")).resolves.toEqual([false]);
});
