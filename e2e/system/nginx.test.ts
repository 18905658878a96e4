import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Agent, fetch as fetchWith } from "undici";
import { afterAll, expect, test } from "vitest";
import { createClient } from "@/lib/core/api/client";
import { saveFile } from "@/lib/projects/documents/contracts";
import { tryAddress } from "@/lib/server/address";
import { BOARD_TOKEN, startTestBoard } from "@/lib/testing/board";
import { startModelServer } from "@/lib/testing/model-server";
import { removeFolder, temporaryFolder } from "@/lib/testing/temporary-folder";
import { prepareRun, watchRun } from "@/lib/testing/workload";

/** nginx's own is a minute. */
const READ_TIMEOUT_S = 8;

const freePort = async () => (await tryAddress({ host: "127.0.0.1", port: 0 })).port;
const folder = temporaryFolder();
const model = await startModelServer();
const port = await freePort();
const origin = `https://127.0.0.1:${port}`;
const board = await startTestBoard({
  port: await freePort(),
  env: { ...model.env, SWARMBOARD_PUBLIC_URL: origin, SWARMBOARD_TRUSTED_PROXIES: "127.0.0.1" },
});

const certificate =
  "req -x509 -newkey rsa:2048 -nodes -keyout privkey.pem -out fullchain.pem -subj /CN=board";
execFileSync("openssl", [...certificate.split(" "), "-addext", "subjectAltName=IP:127.0.0.1"], {
  cwd: folder,
  stdio: "ignore",
});

const recipe = fs
  .readFileSync("deploy/nginx.conf", "utf8")
  .replace("127.0.0.1:3000", new URL(board.url).host)
  .replace("listen 443", `listen 127.0.0.1:${port}`)
  .replaceAll("/etc/ssl/board.example.com", folder);
const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(
  (name) => `${name}_temp_path ${name};`,
);
fs.writeFileSync(
  path.join(folder, "nginx.conf"),
  `daemon off; master_process off; pid nginx.pid; events {}
   http { access_log off; gzip on; proxy_read_timeout ${READ_TIMEOUT_S}s; ${scratch.join(" ")}\n${recipe} }`,
);
const nginx = spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"], {
  env: { PATH: `${process.env.PATH}:/usr/sbin` },
  stdio: "inherit",
});
await once(nginx, "spawn");

afterAll(async () => {
  nginx.kill();
  await Promise.all([board.close(), model.close()]);
  removeFolder(folder);
});

const dispatcher = new Agent({ connect: { ca: fs.readFileSync(path.join(folder, "fullchain.pem")) } });
const send = (route, init) => fetchWith(new URL(route, origin), { ...init, dispatcher, redirect: "manual" });
const api = createClient({
  baseUrl: origin,
  headers: { authorization: `Bearer ${BOARD_TOKEN}` },
  fetch: async (request) =>
    send(request.url, {
      method: request.method,
      headers: [...request.headers],
      body: request.body ? await request.text() : undefined,
    }),
});

test("the owner sets the board up through the proxy, and stays on its address", async () => {
  await expect.poll(async () => (await send("/api/health")).status).toBe(200);
  expect(board.setupLink.startsWith(`${origin}/setup`)).toBe(true);
  const code = new URL(board.setupLink).searchParams.get("code");
  const setUp = await send("/api/auth/setup", {
    method: "POST",
    headers: { origin, "content-type": "application/json" },
    body: JSON.stringify({
      code,
      name: "Olive",
      email: "olive@example.com",
      password: "a long enough password",
    }),
  });
  const [cookie] = setUp.headers.getSetCookie();
  expect(cookie).toContain("; Secure");
  expect((await send("/projects", { headers: { cookie: cookie.split(";")[0] } })).status).toBe(200);
  expect(new URL((await send("/projects")).headers.get("location"), origin).origin).toBe(origin);
});

test("guesses count against the client's own address, whatever it claims, through the proxy or past it", async () => {
  const ca = fs.readFileSync(path.join(folder, "fullchain.pem"));
  let guesses = 0;
  const guess = async (url, localAddress) => {
    const { status } = await fetchWith(`${url}/api/auth/sign-in`, {
      method: "POST",
      dispatcher: new Agent({ localAddress, connect: { ca } }),
      headers: { "content-type": "application/json", "x-forwarded-for": `192.0.2.${++guesses}` },
      // One account is locked after ten, which spares the hashing of the rest.
      body: JSON.stringify({ email: `${guesses > 50 ? guesses : "one"}@example.com`, password: "wrong" }),
    });
    return status;
  };
  while (guesses < 50) await guess(origin, "127.0.0.2");
  expect(await guess(origin, "127.0.0.2")).toBe(429);
  expect(await guess(board.url, "127.0.0.2")).toBe(429);
  expect(await guess(origin, "127.0.0.3")).toBe(401);
});

test("a large file passes", async () => {
  const file = { project: "example", path: "large.txt", text: "x".repeat(3e6), baseRevision: 0 };
  expect(await api.call(saveFile, file)).toMatchObject({ revision: 1 });
});

test("output arrives piece by piece, and a silence longer than the proxy's timeout does not break the stream", async () => {
  let firstArrived;
  const arrived = new Promise((resolve) => (firstArrived = resolve));
  model.script = async function* () {
    yield "first ";
    await arrived;
    yield sleep((READ_TIMEOUT_S + 1) * 1000, "last");
  };
  const run = await (await prepareRun(api, "proxied", { stages: ["look"] }))();
  const viewer = watchRun(api, run, ({ type }) => type === "output" && firstArrived());
  await viewer.ended;
  expect(viewer.textOf("look")).toBe("first last");
  expect(viewer.connections).toEqual(["live", "closed"]);
});
