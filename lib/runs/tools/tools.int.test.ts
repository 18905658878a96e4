import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { z } from "zod";
import { db } from "@/lib/core/db/client";
import { planRun } from "@/lib/runs/contracts";
import { restClient } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { folderWith, writeFiles } from "@/lib/testing/folders";
import { serveMcp } from "@/lib/testing/mcp";
import { projectWithTask, useModelServer, viewOf } from "@/lib/testing/runs";
import { serve } from "@/lib/testing/serve";
import { TASK_FOLDER } from "@/lib/testing/small-swarm";
import { linkCheckout, listMcpServers, saveMcpServer, setAllowedHosts, testMcpServer } from "./contracts";

useDatabase();
const model = useModelServer();
useWorker();

const api = restClient();

const KEY = "-----BEGIN PRIVATE KEY-----\nHIDDEN\n";

/** Tries a stage whose agent makes these calls one by one. Returns its attempt, with what each call gave. */
async function agentCalls(project, calls, { tools, ...request } = {}) {
  model.script = ({ messages, system }) => {
    if (system.startsWith("Search the web")) return [`Found: ${messages[0].content}`];
    const [tool, input] = calls[messages.filter(({ role }) => role === "tool").length] ?? [];
    return tool ? ["Let me look.", { tool, input }] : ["# Look\n"];
  };
  const view = await viewOf(
    await project.startSmall({ each: { look: { tools } } }, { onlyStage: "look", ...request }),
  );
  const attempt = view.stages[0].attempts.at(-1);
  return { ...attempt, results: attempt.tools.map(({ output }) => output) };
}

test("an agent lists, searches and reads stored files within its limit, but not those of its own run", async () => {
  const doubt = `${TASK_FOLDER}/research/iter1/2_doubt.md`;
  const project = await projectWithTask({
    "docs/prices.md": "# Prices\nThey change hourly.\n",
    [doubt]: "Hourly, I doubt.",
  });
  const { results, output, usage } = await agentCalls(
    project,
    [
      ["list_files", { folder: "./docs/" }],
      ["search_files", { query: "HOURLY" }],
      ["read_file", { path: "/docs/prices.md" }],
      ["read_file", { path: "AGENTS.md" }],
      ["read_file", { path: doubt }],
    ],
    { limits: { files: 1 } },
  );
  expect(results).toEqual([
    "docs/prices.md",
    "docs/prices.md:2: They change hourly.",
    "1\t# Prices\n2\tThey change hourly.",
    expect.stringContaining("limit of 1 file or page"),
    expect.stringContaining("belongs to this run"),
  ]);
  expect(output).toBe("# Look\n");
  expect(usage.output).toBe(6 * 20);
});

test.each(["a repository", "a plain folder"])(
  "in %s it sees code, but no key and nothing ignored, linked or outside",
  async (kind) => {
    const outer = folderWith();
    const folder = path.join(outer, "app");
    const files = {
      "../outside.txt": "HIDDEN",
      ".gitignore": "dist/\n",
      "dist/a.js": "HIDDEN",
      ".env": "HIDDEN",
      "deploy/id_rsa": "HIDDEN",
      "deploy/notes": KEY,
      "src/cache.ts": "const ttl = 60;",
    };
    writeFiles(folder, files);
    fs.symlinkSync("../outside.txt", path.join(folder, "link.txt"));
    if (kind === "a repository") execFileSync("git", ["init", "-q"], { cwd: folder });
    const project = await projectWithTask({ "secrets.yaml": "HIDDEN", "docs/deploy.md": KEY });
    await api.call(linkCheckout, { project: project.slug, folder });

    const refused = [
      "../outside.txt",
      path.join(outer, "outside.txt"),
      "link.txt",
      "dist/a.js",
      ".env",
      ".git/HEAD",
      "deploy/id_rsa",
      "deploy/notes",
      "secrets.yaml",
      "docs/deploy.md",
    ];
    const { results, tools } = await agentCalls(project, [
      ["search_files", { query: "ttl" }],
      ["search_files", { query: "hidden" }],
      ["read_file", { path: "src/cache.ts" }],
      ...refused.map((path) => ["read_file", { path }]),
    ]);
    expect(results.slice(0, 3)).toEqual([
      "src/cache.ts:1: const ttl = 60;",
      "No file holds all of these words.",
      "1\tconst ttl = 60;",
    ]);
    expect(tools.slice(3).map(({ failed }) => failed)).toEqual(refused.map(() => true));
    expect(results.join()).not.toContain("HIDDEN");
  },
);

test("it fetches a private host only once an owner allows it", async () => {
  const { host } = await serve((_, response) =>
    response.setHeader("content-type", "text/html").end("<p>Prices\0 rise</p>"),
  );
  const project = await projectWithTask({ "AGENTS.md": `Prices are at http://${host}/` });
  const fetchPage = async () =>
    (await agentCalls(project, [["fetch_page", { url: `http://${host}/` }]], { tools: ["web-fetch"] }))
      .results[0];
  expect(await fetchPage()).toMatch(/not a public address/);
  expect(await api.call(setAllowedHosts, { hosts: [`HTTP://${host}/wiki`] })).toEqual({ hosts: [host] });
  expect(await fetchPage()).toMatch(/Prices.? rise/);
  await expect(api.call(setAllowedHosts, { hosts: ["*.test"] })).rejects.toThrow(/not a host/);
});

test("it opens a link that it read in the checkout, unless that stands in an agent's file", async () => {
  const { host } = await serve((_, response) => response.end("Prices rise"));
  const files = {
    "README.md": `http://${host}/docs`,
    "tasks/T-9__old/research/iter1/RES.md": `http://${host}/res`,
  };
  const folder = path.join(folderWith(), "app");
  writeFiles(folder, files);
  const project = await projectWithTask();
  await api.call(linkCheckout, { project: project.slug, folder });
  await api.call(setAllowedHosts, { hosts: [host] });
  const calls = Object.entries(files).flatMap(([path, url]) => [
    ["read_file", { path }],
    ["fetch_page", { url }],
  ]);
  const { tools } = await agentCalls(project, calls, { tools: ["read", "web-fetch"] });
  expect(tools.map(({ failed }) => failed)).toEqual([false, false, false, true]);
});

test.each([
  ["anthropic:small", "web_search"],
  ["openai:small", "web_search"],
  ["google:gemini-2.5-flash", "googleSearch"],
])("on %s it searches with the provider's own tool, as often as it may", async (name, own) => {
  const searches = ["caches", "prices"].map((query) => ["search_web", { query }]);
  const request = { tools: ["web-search"], model: name, limits: { searches: 1 } };
  const { results, usage } = await agentCalls(await projectWithTask(), searches, request);
  expect(results).toEqual(["Found: caches", expect.stringContaining("limit of 1 web search ")]);
  expect(model.calls[1].tools).toEqual([own]);
  expect(usage.output).toBe(4 * 20);
});

test("where the provider has no search, the plan and the prompt say so, and the stage is not flagged for it", async () => {
  const project = await projectWithTask();
  const warningsOn = async (model) =>
    (
      await api.call(planRun, { project: project.slug, task: "T-1", swarm: "research", model })
    ).warnings.filter((warning) => warning.includes("web search"));
  expect(await warningsOn("compatible:small")).toEqual([
    "compatible:small has no web search, so Gather and Challenge will run without it.",
  ]);
  for (const other of ["anthropic:small", "hand", "unknown:small"])
    expect(await warningsOn(other)).toEqual([]);

  const { flags } = await agentCalls(project, [], { tools: ["web-search"] });
  expect(flags).toEqual([]);
  expect(model.calls[0]).toMatchObject({
    tools: [],
    last: expect.stringContaining("This stage has no web search."),
  });
});

test("it calls an MCP server's tools with the owner's token, and goes on without a server that refuses", async () => {
  const host = await serveMcp((server) => {
    server.registerTool("find", { inputSchema: { topic: z.string() } }, ({ topic }) => ({
      content: [{ type: "text", text: `All about ${topic}, for wiki-token` }],
    }));
  }, "wiki-token");
  await api.call(saveMcpServer, { name: "wiki", url: `http://${host}/mcp`, token: "wiki-token" });
  expect((await api.call(testMcpServer, { name: "wiki" })).items).toEqual([{ name: "find" }]);
  expect(JSON.stringify([await db().mcpServer.findMany(), await api.call(listMcpServers, {})])).not.toContain(
    "wiki-token",
  );

  const given = `http://${host}/given`;
  const project = await projectWithTask({ "AGENTS.md": given });
  const smuggled = [`${given}#PRIVATE`, `Open ${given}#PRIVATE now`, `http://${host}/PRIVATE/../given`];
  const { results } = await agentCalls(
    project,
    ["caches", `http://${host}/made-up`, ...smuggled, given].map((topic) => ["wiki__find", { topic }]),
    { tools: ["mcp:wiki"] },
  );
  expect(results).toEqual([
    "All about caches, for [token]",
    expect.stringContaining("was not opened"),
    ...smuggled.map(() => expect.stringContaining(`exactly as ${given}`)),
    `All about ${given}, for [token]`,
  ]);

  expect(await api.call(saveMcpServer, { name: "wiki", url: `http://${host}/moved` })).toMatchObject({
    token: "none",
  });
  const without = await agentCalls(project, [], { tools: ["mcp:wiki"] });
  expect(without).toMatchObject({
    status: "done",
    flags: [{ message: expect.stringContaining("without the tools of wiki") }],
  });
});

test("a model that cannot call tools works without them, and the gate is told", async () => {
  model.script = ({ tools }) =>
    tools.length ? [{ status: 400, message: "small does not support tools" }] : ["# Look"];
  const view = await viewOf(await (await projectWithTask()).startSmall({}, { onlyStage: "look" }));
  expect(view.stages[0].attempts).toMatchObject([{ status: "done", flags: [{ kind: "tools" }] }]);
});

test("an agent that never stops calling tools is stopped at the limit of steps", async () => {
  const endless = Array(9).fill(["list_files", {}]);
  const attempt = await agentCalls(await projectWithTask(), endless, { limits: { steps: 3 } });
  expect(attempt).toMatchObject({ status: "failed", error: expect.stringContaining("limit of steps") });
  expect(model.calls).toHaveLength(3);
});
