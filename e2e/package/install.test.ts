import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { createProvider } from "@/lib/models/contracts";
import { startRun } from "@/lib/runs/contracts";
import { runCommand, startTestBoard } from "@/lib/testing/board";
import { folderWith } from "@/lib/testing/folders";
import { startModelServer } from "@/lib/testing/model-server";
import { startTokenServer } from "@/lib/testing/model-server/vertex";
import { readView } from "@/lib/testing/run-events";
import { linesAt, pdfOf } from "@/lib/testing/source-files";
import { prepareRun, watchRun } from "@/lib/testing/workload";
import { version } from "@/package.json";

const npm = (...args) => execFileSync("npm", [...args, "--loglevel=error"], { encoding: "utf8" });

/** The clouds' packages are loaded on first use, so only a call shows that they were packed. */
async function runOnClouds({ api }, model) {
  const google = await startTokenServer();
  onTestFinished(google.close);
  for (const [id, path, more] of [
    ["azure", "/openai/v1", { apiKey: "key" }],
    ["bedrock", "", { region: "us-east-1", apiKey: "key" }],
    ["vertex", "/v1/projects/ours/locations/global", { serviceAccount: JSON.stringify(google.keyFile) }],
  ]) {
    await api.call(createProvider, { id, kind: id, baseUrl: `${model.url}/${id}${path}`, ...more });
    const trial = {
      project: "installed",
      task: "T-1",
      swarm: "research",
      onlyStage: "gather",
      model: `${id}:small`,
    };
    expect((await readView(api, (await api.call(startRun, trial)).id)).status).toBe("done");
  }
}

/** Installs it as `npm install -g` does, far from this checkout, and uses it as its owner would. */
async function installAndUse(...source) {
  const [prefix, home] = [folderWith(), folderWith()];
  npm("install", "--global", "--prefix", prefix, ...source);
  vi.stubEnv("TEST_BIN", path.join(prefix, "bin/swarmboard"));
  expect((await runCommand(["--version"])).stdout).toBe(`${version}\n`);

  // Japanese text needs the thread, the reader and the packed CMaps.
  const pdf = path.join(home, "sample.pdf");
  fs.writeFileSync(pdf, pdfOf([linesAt(["日本語"], { font: "japanese" })]));
  expect((await runCommand(["extract", pdf])).stdout).toBe("<!-- page 1 -->\n\n日本語\n");

  const model = await startModelServer();
  const board = await startTestBoard({
    embedded: true,
    env: { ...model.env, HOME: home, SWARMBOARD_DATA: undefined },
  });
  onTestFinished(() => board.close().then(model.close));
  const page = await (await fetch(board.setupLink)).text();
  const script = /\/_next\/static\/[^"]+\.js/.exec(page)[0];
  expect((await fetch(board.url + script)).status).toBe(200);

  const viewer = watchRun(board.api, await (await prepareRun(board.api, "installed"))());
  await viewer.ended;
  expect(viewer.events.at(-1)).toMatchObject({ type: "run.status", status: "done" });
  await runOnClouds(board, model);
  expect(JSON.parse(await board.cli("report", "--project", "example", "--json")).tasks).not.toEqual([]);
  expect(await board.cli("doctor")).toContain(`${home}${path.sep}`);
  expect(fs.readdirSync(home, { recursive: true })).toContainEqual(
    expect.stringMatching(/swarmboard.secret\.key$/),
  );
}

test("from the tarball, without install scripts", async () => {
  const folder = folderWith();
  npm("pack", "--pack-destination", folder);
  await installAndUse("--ignore-scripts", path.join(folder, fs.readdirSync(folder)[0]));
});

test("from a git URL", () => installAndUse("--install-links", `git+${pathToFileURL(process.cwd()).href}`));
