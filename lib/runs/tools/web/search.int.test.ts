import { expect, test } from "vitest";
import { db } from "@/lib/core/db/client";
import { forkRun, planRun, retryStage } from "@/lib/runs/contracts";
import { saveAllowedHosts } from "@/lib/sources/allowed-hosts";
import { SYSTEM } from "@/lib/core/actor";
import { restClient } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { projectWithTask, reach, useModelServer, viewOf } from "@/lib/testing/runs";
import { addSearchService, SEARCH_KEY } from "@/lib/testing/search-server";
import { serve } from "@/lib/testing/serve";

useDatabase();
const model = useModelServer();
useWorker();

const api = restClient();
const WEB = ["web-search", "web-fetch"];
const SEARCH = ["search_web", { query: "caches" }];

function scriptCalls(calls) {
  model.script = ({ messages }) => {
    const [tool, input] = calls[messages.filter(({ role }) => role === "tool").length] ?? [];
    return tool ? [{ tool, input }] : ["# Look\n"];
  };
}

/** Tries a stage whose agent makes these calls one by one. */
async function agentCalls(calls, { tools = WEB, ...request } = {}, files = {}) {
  scriptCalls(calls);
  const project = await projectWithTask(files);
  const run = await project.startSmall({ each: { look: { tools } } }, { onlyStage: "look", ...request });
  const attempt = (await viewOf(run)).stages[0].attempts.at(-1);
  return { ...attempt, results: attempt.tools.map(({ output }) => output) };
}

/** Pages that state the date in their path, if it holds one. `/away` redirects to another name of the same server. */
async function servePages() {
  const opened = [];
  const { host } = await serve(({ url }, response) => {
    opened.push(url);
    if (url === "/away") return response.writeHead(302, { location: `http://${alias}/2024-02-02` }).end();
    const meta = /\d/.test(url) ? `<meta property="article:published_time" content="${url.slice(1)}">` : "";
    response.setHeader("content-type", "text/html");
    response.end(
      `<html><head><title>Page</title>${meta}</head><body><p>The text of ${url}</p></body></html>`,
    );
  });
  const alias = host.replace("127.0.0.1", "localhost");
  await saveAllowedHosts(SYSTEM, [host, alias]);
  return { opened, at: (path) => `http://${host}/${path}`, elsewhere: `http://${alias}/elsewhere` };
}

const hit = (url, date?) => ({ url, date, title: "A page", snippet: `About ${new URL(url).pathname}` });
const fetchOf = (url) => ["fetch_page", { url }];

test("any model searches with the owner's services, and may open what they find but no echo of its query", async () => {
  const { at, opened } = await servePages();
  const web = await addSearchService("brave", [hit(at("found"), "2024-03-05"), hit(at("PRIVATE"))]);
  await addSearchService("arxiv", []);
  const { results, flags } = await agentCalls([
    ["search_web", { query: `caches ${at("PRIVATE")}` }],
    ["search_papers", { query: "caches" }],
    fetchOf(at("found")),
    fetchOf(at("PRIVATE")),
  ]);
  expect(results).toEqual([
    expect.stringContaining(
      `Title: A page\nAddress: ${at("found")}\nDate: 2024-03-05\nSnippet: About /found`,
    ),
    expect.stringContaining("worked and found nothing"),
    expect.stringContaining("The text of /found"),
    expect.stringContaining("was not opened"),
  ]);
  expect(results[0]).toContain("fetch a page before you quote");
  expect([opened, flags.filter(({ kind }) => kind === "tools")]).toEqual([["/found"], []]);
  expect(model.calls[0].last).toContain("You can search the web and scholarly papers");

  await agentCalls([SEARCH], { model: "anthropic:small" });
  expect(web.requests).toHaveLength(2);
});

test("a blocked search is flagged, and leaves the allowance as it was", async () => {
  await addSearchService("tavily", { status: 401, body: SEARCH_KEY }, [hit("https://a.test/1")]);
  const { results, flags } = await agentCalls([SEARCH, SEARCH, SEARCH], { limits: { searches: 1 } });
  expect(results).toEqual([
    expect.stringContaining("The search was blocked. Tavily answered 401: it refuses the key."),
    expect.stringContaining("Address: https://a.test/1"),
    expect.stringContaining("limit of 1 web search"),
  ]);
  expect(flags).toContainEqual({
    kind: "tools",
    message: expect.stringMatching(/was blocked.*refuses the key/),
  });
  expect(JSON.stringify([await db().step.findMany(), await db().attempt.findMany()])).not.toContain(
    SEARCH_KEY,
  );
});

test("sites hold for results, for addresses from a person and for redirects", async () => {
  const { at, elsewhere, opened } = await servePages();
  await addSearchService("searxng", [hit(at("away")), hit(elsewhere)], [hit(elsewhere)]);
  const { results } = await agentCalls(
    [SEARCH, SEARCH, fetchOf(elsewhere), fetchOf(at("away"))],
    { within: { sites: ["127.0.0.1"] } },
    { "AGENTS.md": elsewhere },
  );
  expect(results[0]).not.toContain("elsewhere");
  expect(results.slice(1)).toEqual([
    "Left out: 1 result. This run is limited to pages on 127.0.0.1.",
    ...Array(2).fill(expect.stringContaining("localhost was not opened. This run is limited")),
  ]);
  expect(opened).toEqual(["/away"]);
  expect(model.calls[0].last).toContain("This run is limited to pages on 127.0.0.1.");
});

test("dates hold for results and for pages, whose own date wins, and nothing undated is shown", async () => {
  const { at } = await servePages();
  const hits = [
    hit(at("2024-02-02")),
    hit(at("undated")),
    hit(at("paper"), "2024-03-03"),
    hit(at("2021-01-01"), "2024-04-04"),
  ];
  await addSearchService("searxng", [...hits, hit(at("old"), "2023-12-31")]);
  const { results } = await agentCalls([SEARCH, ...hits.map(({ url }) => fetchOf(url))], {
    within: { from: "2024-01-01" },
  });
  expect(results[0]).toContain(at("undated"));
  expect(results[0]).not.toMatch(/About \/undated|\/old/);
  expect(results.slice(1)).toEqual([
    expect.stringContaining("The text of /2024-02-02"),
    expect.stringContaining("withheld, because it states no date"),
    expect.stringContaining("The text of /paper"),
    expect.stringContaining("withheld, because it is dated 2021-01-01"),
  ]);
});

test("a limited run goes without what cannot keep to its limits, and the plan says so", async () => {
  const request = { model: "anthropic:small", within: { to: "2024-01-01" } };
  const { flags } = await agentCalls([], { ...request, tools: ["web-search", "mcp:wiki"] });
  expect(model.calls[0]).toMatchObject({ tools: [], last: expect.stringContaining("has no web search") });
  expect(flags).toEqual([]);

  const project = await projectWithTask();
  const planOn = (model) =>
    api.call(planRun, { project: project.slug, task: "T-1", swarm: "research", model, limited: true });
  for (const [model, needsSearchService] of [
    ["anthropic:small", true],
    ["codex:default", false],
  ])
    expect(await planOn(model)).toMatchObject({
      needsSearchService,
      warnings: expect.arrayContaining([
        expect.stringContaining("no web search that can be kept to sites and dates"),
      ]),
    });
  await expect(project.start({ ...request, model: "hand" })).rejects.toThrow(
    "cannot keep to sites and dates",
  );
  await expect(project.startSmall({ each: { doubt: { model: "hand:me" } } }, request)).rejects.toThrow(
    "cannot keep to sites and dates",
  );
});

test("a retry and a fork keep the limits, and a search that goes missing unannounced is flagged", async () => {
  await addSearchService("searxng");
  model.script = () => [{ status: 400, message: "No." }];
  const within = { sites: ["a.test"] };
  const project = await projectWithTask();
  const run = await project.startSmall(
    { each: { look: { tools: ["web-search"], gate: "human" } } },
    { within },
  );
  await reach(run, "failed");
  await expect(api.call(retryStage, { run, stage: "look", model: "hand" })).rejects.toThrow("cannot keep");

  await db().searchService.deleteMany();
  scriptCalls([]);
  expect(await api.call(retryStage, { run, stage: "look" })).toMatchObject({ within });
  await reach(run, "waiting");
  const { flags } = await db().attempt.findFirstOrThrow({ where: { runId: run, status: "done" } });
  expect(flags).toContainEqual({ kind: "tools", message: expect.stringContaining("ran without web search") });

  const fork = await api.call(forkRun, { run, stage: "look" });
  expect(fork).toMatchObject({ within, withoutSearch: ["compatible:small"] });
  await reach(fork.id, "waiting");
  expect(model.calls.at(-1).last).toContain("This stage has no web search.");
});
