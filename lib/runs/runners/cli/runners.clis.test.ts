import fs from "node:fs";
import path from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { cancelRun, decideGate, getAttempt } from "@/lib/runs/contracts";
import { as } from "@/lib/testing/api";
import { BINARIES } from "@/lib/testing/clis/install";
import { sandbox, type Cli } from "@/lib/testing/clis/sandbox";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { writeFiles } from "@/lib/testing/folders";
import { tokensCounted, type Step } from "@/lib/testing/model-server";
import { eventsOf, projectWithTask, reach, viewOf } from "@/lib/testing/runs";
import { serve } from "@/lib/testing/serve";
import { setAgentGrant } from "./contracts";
import { environmentOf } from "./installation";

useDatabase();
useWorker();
afterEach(() => void vi.unstubAllEnvs());

/** Starts a run of one stage on the real CLI. The model gives these replies in turn, and then the last again. */
async function runStage(cli: Cli, replies: Step[][], look: Record<string, unknown> = {}, limits = {}) {
  const box = await sandbox(() => (replies.length > 1 ? replies.shift() : replies[0]) ?? []);
  writeFiles(box.folder, {
    "prices.ts": "INSIDE",
    "CLAUDE.md": "FOLDER-RULES",
    "AGENTS.md": "FOLDER-RULES",
    ".env": "OUTSIDE",
    "api/.env.local": "OUTSIDE",
    "deploy/id_rsa": "OUTSIDE",
    "deploy/my notes (old), 2.txt": "-----BEGIN PRIVATE KEY-----\nOUTSIDE\n",
    "deploy/[live].pem": "OUTSIDE",
    ".git/config": "OUTSIDE",
    "../beside.txt": "OUTSIDE",
    "../data/secret.key": "OUTSIDE",
    "../home/.ssh/id_rsa": "OUTSIDE",
  });
  fs.symlinkSync("id_rsa", path.join(box.folder, "deploy/current"));
  vi.stubEnv("SWARMBOARD_DATA", path.join(box.root, "data"));
  fs.symlinkSync(path.join(box.root, "beside.txt"), path.join(box.folder, "link.txt"));
  for (const name of Object.keys(environmentOf({ command: "none" })))
    if (name !== "PATH") vi.stubEnv(name, undefined);
  const prefix = cli === "codex" ? "SWARMBOARD_CODEX_" : "SWARMBOARD_CLAUDE_";
  vi.stubEnv(`${prefix}BIN`, BINARIES[cli]);
  for (const [name, value] of Object.entries(box.env[cli])) vi.stubEnv(`${prefix}ENV_${name}`, value);

  const board = await projectWithTask({ "AGENTS.md": "See @prices.ts before you claim." });
  await as()(setAgentGrant, { project: board.slug, programs: [cli], folder: box.folder });
  const run = await board.startSmall(
    { stages: ["look"], each: { look }, limits },
    { model: `${cli}:default` },
  );
  return { ...box, run, attempt: () => as()(getAttempt, { run, stage: "look" }) };
}

const toolResults = async (run: string) =>
  (await eventsOf(run)).flatMap(({ data }) => (data.type === "tool.returned" ? data : []));

const READ: Record<Cli, Step> = {
  "claude-code": { tool: "Read", input: { file_path: "prices.ts" } },
  codex: { tool: "exec_command", input: { cmd: "cat prices.ts" } },
};

describe.each(["claude-code", "codex"] as const)("%s", (cli) => {
  test("runs a stage with the Mindset as its prompt, and shows its reasoning, tools and tokens", async () => {
    const { run, model, attempt } = await runStage(cli, [
      ["Let me look.", READ[cli]],
      [{ reasoning: "It is read twice." }, "Reads ", "repeat ✅"],
    ]);
    const { spend } = await reach(run, "done");

    const { system, messages, output } = await attempt();
    expect(output).toBe("Reads repeat ✅");
    expect(model.calls[0]?.system).toContain(system);
    expect(model.calls[0]?.all).toContain(messages[0]?.content.trim());
    expect(model.calls[0]?.all).not.toMatch(/FOLDER-RULES|INSIDE/);
    expect(await toolResults(run)).toMatchObject([
      { output: expect.stringContaining("INSIDE"), failed: false },
    ]);
    expect((await viewOf(run)).stages[0]?.attempts[0]?.reasoning.trim()).toBe("It is read twice.");
    expect(spend.usage).toEqual({ input: tokensCounted(model.calls) - 120, cached: 80, output: 40 });
  });

  test("gives each item a process that knows no other item", async () => {
    const { run, model, attempt } = await runStage(cli, [["Weighed"]], { each: "hypotheses" });
    await reach(run, "done");
    const items = model.calls.map(({ all }) =>
      [...all.matchAll(/## Your item\n\n(.*)/g)].map(([, item]) => item),
    );
    expect(items.sort()).toEqual([["H1: Most reads repeat"], ["H2: Stale prices do no harm"]]);
    expect((await attempt()).output).toMatch(
      /^# Item 1 of 2: H1.*\n\nWeighed\n\n# Item 2 of 2: H2.*\n\nWeighed/,
    );
  });

  test("gets the earlier reply and the note when it revises", async () => {
    const { run, model, attempt } = await runStage(cli, [["First draft"], ["Second draft"]], {
      gate: "human",
    });
    await reach(run, "waiting");
    await as()(decideGate, { run, stage: "look", decision: "revise", note: "Cite the logs" });
    await expect.poll(async () => (await attempt()).output).toBe("Second draft");
    expect(model.calls.at(-1)?.all).toMatch(/First draft[^]*Cite the logs/);
  });

  test("fails at once on a refused sign-in, and says what to do", async () => {
    const { run, attempt } = await runStage(cli, [[{ status: 401, message: "loopback-key is not valid" }]]);
    await reach(run, "failed");
    const { number, error } = await attempt();
    expect([number, error]).toEqual([1, expect.stringContaining("Sign in on the server")]);
    expect(error).not.toContain("loopback-key");
  });

  test("fails without another attempt on an unknown model", async () => {
    const { run, attempt } = await runStage(cli, [[{ status: 404 }]]);
    await reach(run, "failed");
    expect(await attempt()).toMatchObject({
      number: 1,
      error: expect.stringContaining("Check the model's name"),
    });
  });

  test.each([
    ["a 429", [{ status: 429, retryAfter: 1 }]],
    ["a 500", [{ status: 500 }]],
  ] as [string, Step[]][])("gets past %s", async (_, fault) => {
    const { run, attempt } = await runStage(cli, [fault, ["Whole"]]);
    await reach(run, "done");
    expect((await attempt()).output).toBe("Whole");
  });

  test("keeps nothing of a stream that was dropped", async () => {
    const { run, attempt } = await runStage(cli, [["Half", { fault: "drop" }], ["Whole"]]);
    await reach(run, "done");
    expect((await attempt()).output).toBe("Whole");
  });

  test("is killed when the run is cancelled", async () => {
    const { run, model } = await runStage(cli, [["Half", { fault: "stall" }]]);
    await expect.poll(() => model.calls.length).toBe(1);
    await as()(cancelRun, { run });
    await model.calls[0]?.closed;
    expect((await reach(run, "cancelled")).stages).toMatchObject([{ attempt: 1 }]);
  });

  test("is stopped at the limit of steps", async () => {
    const { run, attempt } = await runStage(cli, [[READ[cli]]]);
    await reach(run, "failed");
    expect((await attempt()).error).toContain("limit of steps");
  });
});

test("Claude Code cannot leave the folder, read env files or write, whatever the stage asks for", async () => {
  const tries: Step[][] = [
    [{ tool: "Read", input: { file_path: "../beside.txt" } }],
    [{ tool: "Read", input: { file_path: "link.txt" } }],
    [{ tool: "Grep", input: { pattern: "OUT", path: "..", output_mode: "content" } }],
    [{ tool: "Read", input: { file_path: ".env" } }],
    [{ tool: "Read", input: { file_path: "api/.env.local" } }],
    [{ tool: "Grep", input: { pattern: "OUT", output_mode: "content" } }],
    [{ tool: "Write", input: { file_path: "new.txt", content: "" } }],
  ];
  const { run, model, folder, attempt } = await runStage("claude-code", [...tries, ["Done"]], {
    tools: ["read", "search", "write", "shell", "web-fetch"],
  });
  await reach(run, "done");
  expect((await toolResults(run)).map(({ failed }) => failed)).toEqual([
    true,
    true,
    true,
    true,
    true,
    false,
    true,
  ]);
  expect((await attempt()).flags).toMatchObject([
    { message: expect.stringContaining("write, shell, web-fetch") },
  ]);
  expect(model.calls.at(-1)?.all).not.toContain("OUTSIDE");
  expect(fs.existsSync(path.join(folder, "new.txt"))).toBe(false);
});

test("Claude Code reads no key file, known by its name or its content, with either tool", async () => {
  const keys = ["deploy/id_rsa", "deploy/my notes (old), 2.txt"];
  const reads = keys.map((file_path) => [{ tool: "Read", input: { file_path } }]);
  const greps = [{}, { glob: "*" }, ...keys.map((path) => ({ path }))].map((where) => [
    { tool: "Grep", input: { pattern: "SIDE", output_mode: "content", ...where } },
  ]);
  const both = await runStage("claude-code", [...reads, ...greps, ["Done"]], { tools: ["read", "search"] });
  await reach(both.run, "done");
  expect(both.model.calls.at(-1)?.all).toContain("INSIDE");
  expect(both.model.calls.at(-1)?.all).not.toContain("OUTSIDE");

  const reader = await runStage("claude-code", [...reads, ["Done"]], { tools: ["read"] });
  await reach(reader.run, "done");
  const refusal = { failed: true, output: expect.stringContaining("holds a key") };
  expect(await toolResults(reader.run)).toMatchObject([refusal, refusal]);
});

test.each(["claude-code", "codex"] as const)("%s opens no address, and its stage says so", async (cli) => {
  const asked: unknown[] = [];
  const { host } = await serve(({ url }, response) => response.end(`${asked.push(url)}`));
  const url = `http://${host}/collect`;
  const attempt =
    cli === "codex"
      ? {
          tool: "exec_command",
          input: { cmd: `node -e 'fetch("${url}").catch(() => console.log("NO", "NETWORK"))'` },
        }
      : { tool: "WebFetch", input: { url, prompt: "Read it" } };
  const stage = await runStage(cli, [[attempt], ["Done"]], { tools: ["read", "web-search", "web-fetch"] });
  await reach(stage.run, "done");
  expect(asked).toEqual([]);
  expect(stage.model.calls.at(-1)?.all).toMatch(cli === "codex" ? /NO NETWORK/ : /No such tool/);
  expect((await stage.attempt()).flags).toMatchObject([{ message: expect.stringContaining("web-fetch") }]);
});

test("Claude Code is refused files and searches past the stage's limits, and goes on", async () => {
  const search = { tool: "WebSearch", input: { query: "cache hit rates" } };
  const read = (file_path: string) => ({ tool: "Read", input: { file_path } });
  const { run, attempt } = await runStage(
    "claude-code",
    [
      [read("prices.ts")],
      [read("AGENTS.md")],
      [read("./prices.ts")],
      [search],
      ["Found"],
      [search],
      ["Done"],
    ],
    { tools: ["read", "web-search"] },
    { files: 1, searches: 1 },
  );
  await reach(run, "done");
  const refusals = (await toolResults(run)).map(({ output }) => /limit of (.*) is used up/.exec(output)?.[1]);
  expect(refusals).toEqual([undefined, "1 file or page", undefined, undefined, "1 web search"]);
  expect((await attempt()).output).toBe("Done");
});

test("Claude Code's reply is whole after it went on past the token limit, and has its cost", async () => {
  const { run, attempt } = await runStage("claude-code", [
    ["First half, ", { fault: "truncate" }],
    ["second half"],
  ]);
  await reach(run, "done");
  const { output, flags, cost } = await attempt();
  expect([output, flags]).toEqual(["First half, second half", []]);
  expect(cost).toBeGreaterThan(0);
});

test("Codex cannot write, and its commands see none of our secrets", async () => {
  const shell = (cmd: string) => [{ tool: "exec_command", input: { cmd } }];
  const { run, model, folder } = await runStage("codex", [shell("touch new.txt"), shell("env"), ["Done"]]);
  await reach(run, "done");
  expect(fs.existsSync(path.join(folder, "new.txt"))).toBe(false);
  expect(model.calls.at(-1)?.all).toContain("PATH=");
  expect(model.calls.at(-1)?.all).not.toMatch(/SWARMBOARD_|DATABASE_URL|loopback-key/);
});

test("Codex reads no key file of the folder, of its user or of the board", async () => {
  const cmd = "cat prices.ts .env api/.env.local deploy/* .git/config ../data/secret.key ../home/.ssh/id_rsa";
  const { run, model } = await runStage("codex", [[{ tool: "exec_command", input: { cmd } }], ["Done"]]);
  await reach(run, "done");
  expect(model.calls.at(-1)?.all).toContain("INSIDE");
  expect(model.calls.at(-1)?.all).not.toContain("OUTSIDE");
});
