import { describe, expect, test, vi } from "vitest";
import { db } from "@/lib/core/db/client";
import { saveModelProfile } from "@/lib/models/contracts";
import { restClient } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { folderWith } from "@/lib/testing/folders";
import { serveMcp } from "@/lib/testing/mcp";
import { tokensCounted } from "@/lib/testing/model-server";
import { projectWithTask, reach, useModelServer, viewOf } from "@/lib/testing/runs";
import { serve } from "@/lib/testing/serve";
import { skipWait } from "@/lib/testing/skip-wait";
import { TASK_FOLDER } from "@/lib/testing/small-swarm";
import { cancelRun, getRun, retryStage, setBudget } from "./contracts";
import { storeStep } from "./machine/steps";
import { linkCheckout, saveMcpServer, setAllowedHosts } from "./tools/contracts";
import { runAttempts } from "./work/run-attempt";

useDatabase();
const model = useModelServer();
const worker = useWorker();

const api = restClient();
const NOTES = Object.fromEntries([0, 1, 2].map((n) => [`${n}.md`, `NOTE-${n} ${"word ".repeat(4000)}`]));
const LOOK = `${TASK_FOLDER}/research/iter1/1_look.md`;
const WRONG_KEY = [{ status: 401 }];
const read = (path) => ({ tool: "read_file", input: { path } });
const resultsIn = ({ messages }) =>
  messages.filter(({ role }) => role === "tool").map(({ content }) => content);

/** The model gives these replies, one to a call, and then the last one again. */
const replies = (...list) => (model.script = () => [list[model.calls.length - 1] ?? list.at(-1)].flat());

async function startLook(request = {}, look = {}, files = NOTES) {
  const project = await projectWithTask(files);
  const run = await project.startSmall({ stages: ["look"], each: { look } }, request);
  return { project, run, stage: { run, stage: "look" } };
}

const lastAttempt = async (run) => (await viewOf(run)).stages[0].attempts.at(-1);
const untilCalls = (count) => expect.poll(() => model.calls.length, { interval: 10 }).toBe(count);
const attemptIn = (runId, status) => db().attempt.findFirstOrThrow({ where: { runId, status } });

describe("a stage goes on from its last step", () => {
  test("after its worker has died, and shows the earlier calls", async () => {
    replies(["Let me look.", read("0.md")], read("1.md"), ["HALF", { fault: "stall" }], "# Look\n");
    const { run } = await startLook();
    const half = { runId: run, data: { path: ["text"], string_ends_with: "HALF" } };
    await expect.poll(() => db().runEvent.count({ where: half })).toBe(1);
    await runAttempts((await attemptIn(run, "running")).id, new AbortController().signal);
    expect(await lastAttempt(run)).toMatchObject({
      number: 2,
      output: "# Look\n",
      tools: [0, 1].map((n) => ({ isEarlier: true, output: expect.stringContaining(`NOTE-${n}`) })),
    });
    expect(model.calls).toHaveLength(4);
    expect(model.calls[3].messages).toEqual(model.calls[2].messages);
    // The worker only seemed dead, so it still reports the four characters of the call that it had to drop.
    await expect.poll(async () => (await api.call(getRun, { run })).spend.usage.output).toBe(3 * 20 + 1);
  });

  test("when the reply was finished and its gate had not opened, also with no budget left", async () => {
    replies([{ fault: "stall" }]);
    const { run, project } = await startLook({ budget: { tokens: 5000 } });
    await untilCalls(1);
    const { id } = await attemptIn(run, "running");
    const answer = { kind: "answer", model: "compatible:small", reply: { text: "# Paid for\n" } };
    await storeStep(id, 1, answer, { usage: { input: 4000, cached: 0, output: 1000 }, cost: null });
    await runAttempts(id, new AbortController().signal);
    expect((await reach(run, "done")).spend.tokens).toBe(5000);
    expect(await project.read(LOOK)).toBe("# Paid for\n");
    expect(model.calls).toHaveLength(1);
  });

  test("after an overload that outlasts four tries, while the run page says so", async () => {
    const busy = [{ status: 503, retryAfter: 0 }];
    replies(read("0.md"), busy, busy, busy, busy, "# Look\n");
    const { run } = await startLook();
    await expect
      .poll(async () => (await api.call(getRun, { run })).stages[0], { interval: 20 })
      .toMatchObject({
        status: "queued",
        message: expect.stringMatching(/busy.*Try 5 of 12 comes in \d\d s/),
      });
    await skipWait((await attemptIn(run, "queued")).id);
    expect(await lastAttempt(run)).toMatchObject({ status: "done", tools: [{ isEarlier: true }] });
    expect(model.calls.map((call) => resultsIn(call).length)).toEqual([0, 1, 1, 1, 1, 1]);
  });

  test("after its budget was raised", async () => {
    replies(read("0.md"), "# Look\n");
    const { run } = await startLook({ budget: { tokens: 5000 } });
    expect((await reach(run, "waiting")).stages[0].waitingFor).toBe("budget");
    await api.call(setBudget, { run, tokens: 20_000 });
    await reach(run, "done");
    expect(model.calls.map((call) => resultsIn(call).length)).toEqual([0, 1]);
  });

  test("on another model, with its searches and allowance", async () => {
    const search = (query) => ({ tool: "search_web", input: { query } });
    replies(search("caches"), "Found it.", WRONG_KEY, search("more"), "# Look\n");
    const { run, stage } = await startLook(
      { model: "anthropic:small", limits: { searches: 1 } },
      { tools: ["web-search"] },
    );
    await reach(run, "failed");
    await api.call(retryStage, { ...stage, model: "openai:small" });
    await reach(run, "done");
    expect(resultsIn(model.calls[4])).toEqual([
      "Found it.",
      expect.stringContaining("limit of 1 web search"),
    ]);
  });

  test("and only the model that reasoned gets its reasoning back", async () => {
    replies([{ reasoning: "ITS-OWN" }, read("0.md")], WRONG_KEY, "# Look\n");
    const { run, stage } = await startLook();
    await reach(run, "failed");
    await api.call(retryStage, { ...stage, model: "compatible:large" });
    await reach(run, "done");
    const [, own, other] = model.calls.map(({ raw }) => JSON.stringify(raw.body));
    expect([own.includes("ITS-OWN"), other.includes("ITS-OWN")]).toEqual([true, false]);
    expect(other).toContain("NOTE-0");
  });

  test("with the addresses that it read in the checkout", async () => {
    const { host } = await serve((_, response) => response.end("Prices rise"));
    const url = `http://${host}/docs`;
    const project = await projectWithTask();
    await api.call(linkCheckout, { project: project.slug, folder: folderWith({ "README.md": url }) });
    await api.call(setAllowedHosts, { hosts: [host] });
    const fault = [{ status: 500, retryAfter: 0 }];
    replies(read("README.md"), fault, { tool: "fetch_page", input: { url } }, "# Look\n");
    const run = await project.startSmall({
      stages: ["look"],
      each: { look: { tools: ["read", "web-fetch"] } },
    });
    expect((await lastAttempt(run)).tools[1].output).toContain("Prices rise");
  });

  test.each([
    ["is not sent twice", {}, 1, "may have taken effect"],
    ["is sent again if it only reads", { readOnlyHint: true }, 2, "Sent"],
  ])("and an MCP call that was under way %s", async (_, annotations, times, result) => {
    let calls = 0;
    const host = await serveMcp((server) => {
      server.registerTool("send", { annotations }, async () => {
        if (++calls === 1) await new Promise(() => {});
        return { content: [{ type: "text", text: "Sent" }] };
      });
    });
    await api.call(saveMcpServer, { name: "mail", url: `http://${host}/mcp` });
    replies({ tool: "mail__send", input: {} }, "# Look\n");
    const { run } = await startLook({}, { tools: ["mcp:mail"] });
    await vi.waitUntil(() => calls, { timeout: 30_000 });
    await worker.restart();
    await reach(run, "done");
    expect(calls).toBe(times);
    expect(model.calls.map(resultsIn)).toEqual([[], [expect.stringContaining(result)]]);
  });
});

describe("tool results that outgrow the window", () => {
  const readAll = (call) =>
    resultsIn(call).length < 3 ? [read(`${resultsIn(call).length}.md`)] : ["# Look\n"];

  async function expectOldestDropped(run) {
    const { tools, flags } = await lastAttempt(run);
    expect(tools[0].kept).toBe(0);
    expect(tools[2].kept).toBeUndefined();
    expect(flags).toMatchObject([{ kind: "context" }]);
    expect(model.calls.at(-1).all).toMatch(/Most reads repeat[^]*was dropped[^]*NOTE-2/);
    expect(model.calls.at(-1).all).not.toContain("NOTE-0");
  }

  test("are dropped before the call if the window is known", async () => {
    await api.call(saveModelProfile, { id: "compatible", name: "narrow", contextWindow: 14_000 });
    model.script = readAll;
    await expectOldestDropped((await startLook({ model: "compatible:narrow" })).run);
    expect(model.calls).toHaveLength(4);
  });

  test("are dropped once the server has refused them", async () => {
    const refusal = [{ status: 400, message: "The prompt is too long." }];
    model.script = (call) => (call.all.length > 50_000 ? refusal : readAll(call));
    await expectOldestDropped((await startLook()).run);
    expect(model.calls).toHaveLength(5);
  });

  test("keep the start of a single result that is too long", async () => {
    await api.call(saveModelProfile, { id: "compatible", name: "tiny", contextWindow: 4096 });
    replies(read("0.md"), "# Look\n");
    const { tools } = await lastAttempt((await startLook({ model: "compatible:tiny" })).run);
    expect(tools[0].kept).toBeGreaterThan(4000);
    expect(resultsIn(model.calls[1])[0]).toMatch(/NOTE-0[^]*The rest of this result was dropped/);
  });

  test("fail the stage on a server that drops them silently, and a retry asks again", async () => {
    const guess = ["# Guessed\n", { counted: 300 }];
    replies(read("0.md"), guess, guess, "# Look\n");
    const { run, stage, project } = await startLook();
    expect((await reach(run, "failed")).stages[0]).toMatchObject({
      attempt: 1,
      message: expect.stringContaining("counted 300 tokens"),
    });
    await api.call(retryStage, stage);
    await reach(run, "done");
    expect(await project.read(LOOK)).toBe("# Look\n");
  });

  test.each([
    ["pass", Infinity, "done"],
    ["fail all the same if it drops them", 6000, "failed"],
  ])("%s on a server that does not count what it has cached", async (_, window, status) => {
    model.script = (call) => {
      const isCached = model.calls.some((other) => other !== call && other.system === call.system);
      return [...readAll(call), { counted: isCached ? 300 : Math.min(window, call.counts.input) }];
    };
    await reach((await startLook()).run, status);
    const recounted = model.calls.filter(({ raw }) => raw.body.max_tokens === 16);
    expect(recounted.map((call) => resultsIn(call).length)).toEqual([1, 3]);
  });
});

describe("the tool calls of one step", () => {
  const searches = ["a", "b", "c"].map((query) => ({ tool: "search_web", input: { query } }));
  const isSearch = ({ system }) => system.startsWith("Search the web");
  const startSearching = (request) =>
    startLook({ model: "anthropic:small", limits: { searches: 3 }, ...request }, { tools: ["web-search"] });
  const searching = (search) =>
    (model.script = (call) =>
      isSearch(call) ? search(call) : call.all.includes("Found") ? ["# Look\n"] : searches);

  test("run at once, and if one has to wait only that one is made again", async () => {
    searching(async function* ({ last }) {
      await vi.waitUntil(() => model.calls.length > 3, { timeout: 30_000 });
      yield last === "a" && model.calls.length === 4 ? { status: 529, retryAfter: 0 } : `Found ${last}`;
    });
    const { tools } = await lastAttempt((await startSearching()).run);
    expect(tools.map(({ output }) => output).sort()).toEqual(["Found a", "Found b", "Found c"]);
    expect(model.calls.filter(isSearch)).toHaveLength(4);
  });

  test("take turns where they share a reservation", async () => {
    searching(({ last }) => [`Found ${last}`]);
    const { run } = await startSearching({ budget: { tokens: 20_000 } });
    const { spend } = await reach(run, "done");
    const limits = model.calls.filter(isSearch).map(({ raw }) => raw.body.max_tokens);
    expect(limits).toEqual([limits[0], limits[0] - 120, limits[0] - 240]);
    expect(spend.tokens).toBe(tokensCounted(model.calls));
  });

  test("keep their order around one that writes", async () => {
    const log = [];
    const host = await serveMcp((server) => {
      for (const [name, annotations] of [
        ["get", { readOnlyHint: true }],
        ["put", { idempotentHint: true }],
      ])
        server.registerTool(name, { annotations }, async () => {
          log.push(name);
          await vi.waitUntil(() => log.length > 1, { timeout: 30_000 });
          log.push("end");
          return { content: [{ type: "text", text: name }] };
        });
    });
    await api.call(saveMcpServer, { name: "notes", url: `http://${host}/mcp` });
    replies(
      ["get", "get", "put", "get"].map((name) => ({ tool: `notes__${name}`, input: {} })),
      "# Look\n",
    );
    await reach((await startLook({}, { tools: ["mcp:notes"] })).run, "done");
    expect(log).toEqual(["get", "get", "end", "end", "put", "end", "get", "end"]);
  });
});

test("a call that is cancelled is counted, by an estimate", async () => {
  replies(["x".repeat(400), { fault: "stall" }]);
  const { run } = await startLook();
  await vi.waitUntil(
    () => db().runEvent.count({ where: { runId: run, data: { path: ["type"], equals: "output" } } }),
    { timeout: 30_000 },
  );
  await api.call(cancelRun, { run });
  const usage = async () => (await api.call(getRun, { run })).spend.usage;
  await expect.poll(usage).toMatchObject({ output: 100 });
  expect((await usage()).input).toBeGreaterThanOrEqual(model.calls[0].counts.input);
  expect((await api.call(getRun, { run })).cutShort).toEqual([
    { stage: "look", attempt: 1, usage: await usage(), cost: null },
  ]);
});

describe("a weak model's", () => {
  const res = (first, second) =>
    `# RES\n\n## Hypotheses\n\n| # | Hypothesis | RES Status |\n|-|-|-|\n| ${first} | Most reads repeat | Confirmed |\n| ${second} | Stale prices do no harm | Refuted |\n`;
  const GOOD = res("H1", "H2");

  test.each([
    ["acted tool call", `Action: read_file\nAction Input: {}\nObservation: yes.\n\n${GOOD}`],
    ["verdict on other hypotheses", res("H8", "H9")],
    ["mix-up of ids", res("H2", "H1")],
  ])("%s gets a repair, and then waits for a person, who can retry it", async (_, bad) => {
    replies(bad, bad, GOOD);
    const project = await projectWithTask();
    const run = await project.startSmall({ stages: ["conclude"] });
    expect((await reach(run, "waiting")).stages[0]).toMatchObject({ waitingFor: "gate", attempt: 2 });
    expect(await project.read(`${TASK_FOLDER}/research/iter1/RES.md`)).toBeUndefined();
    await api.call(retryStage, { run, stage: "conclude" });
    await expect.poll(() => db().attempt.count({ where: { runId: run, output: GOOD } })).toBe(1);
  });

  test("call of a tool that does not exist is answered with the tools' names, three times at most", async () => {
    replies({ tool: "open", input: {} });
    const { run } = await startLook();
    expect((await reach(run, "failed")).stages[0].message).toMatch(/3 times in a row/);
    expect(resultsIn(model.calls[1])).toEqual([expect.stringContaining("read_file")]);
  });

  test("call without a name is told so, and never makes a file of the remark before it", async () => {
    replies([{ reasoning: "ITS-OWN" }, "Let me look.", { tool: "", input: {} }], "# Look\n");
    const { run } = await startLook();
    expect(await lastAttempt(run)).toMatchObject({ number: 1, output: "# Look\n" });
    expect(resultsIn(model.calls[1])).toEqual([expect.stringMatching(/names no tool.*read_file/)]);
    expect(JSON.stringify(model.calls[1].raw.body)).toContain("ITS-OWN");
  });

  test("reasoning in any step stays out of the file", async () => {
    replies(["# Look\n\n<think>\nDOUBT", read("0.md")], "<think>DOUBT</think>\n## More\n");
    expect((await lastAttempt((await startLook()).run)).output).toMatch(/^# Look\n+## More\n$/);
  });
});

describe("20 parallel stages", () => {
  const stages = Array.from({ length: 20 }, (_, n) => `s${n}`);
  const swarm = { stages, each: Object.fromEntries(stages.map((id) => [id, { inputs: [] }])) };

  test("take turns within a budget that is enough for all, and need no person", async () => {
    await api.call(saveModelProfile, { id: "compatible", name: "wordy", maxOutput: 10_000 });
    let release;
    const released = new Promise((resolve) => (release = resolve));
    model.script = async function* () {
      yield await released;
    };
    const run = await (
      await projectWithTask()
    ).startSmall(swarm, { model: "compatible:wordy", budget: { tokens: 60_000 } });
    const waiting = () => db().runStage.count({ where: { runId: run, message: { contains: "by itself" } } });
    await expect.poll(waiting).toBe(15);
    await untilCalls(5);
    release("# Done\n");
    await reach(run, "done");
    expect(model.calls).toHaveLength(20);
  });

  test("stop within one that is not, and tell the starter once", async () => {
    replies("# Done\n");
    const run = await (await projectWithTask()).startSmall(swarm, { budget: { tokens: 2500 } });
    const { spend } = await reach(run, "waiting");
    expect(spend.tokens).toBeGreaterThan(500);
    expect(spend.tokens).toBeLessThanOrEqual(2500);
    expect(model.calls.every(({ raw }) => raw.body.max_tokens < 2500)).toBe(true);
    expect(await db().activity.count({ where: { runId: run, type: "run.paused" } })).toBe(1);
  });
});
