import fs from "node:fs";
import path from "node:path";
import { afterAll, afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { db } from "@/lib/core/db/client";
import { saveModelProfile } from "@/lib/models/contracts";
import { getTask, listTasks } from "@/lib/projects/tasks/contracts";
import { listSources, searchPassages } from "@/lib/sources/contracts";
import { as } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { folderWith } from "@/lib/testing/folders";
import { startModelServer } from "@/lib/testing/model-server";
import { addPerson } from "@/lib/testing/people";
import { pathsIn, projectWith, textOf } from "@/lib/testing/sample-project";
import { STRICT_SAMPLE } from "@/lib/testing/strict-project";
import { readFraming } from "@/lib/tfw/framing";
import { listModels } from "../contracts";
import { setAgentGrant } from "../runners/cli/contracts";
import { acceptFraming, addPendingSource, draftFraming, removePendingSource } from "./contracts";

useDatabase();
const server = await startModelServer();
afterAll(server.close);
beforeEach(() => {
  vi.stubEnv("OPENAI_COMPATIBLE_BASE_URL", server.env.OPENAI_COMPATIBLE_BASE_URL);
  server.calls.length = 0;
});
afterEach(() => void vi.unstubAllEnvs());

const owner = as();
const question = "Should we move our job queue from Redis to PostgreSQL?";
const LISTS = {
  options: ["Stay on Redis", "Move | soon"],
  criteria: ["Lost jobs"],
  constraints: [],
  hypotheses: ["PostgreSQL keeps up"],
};
const GOOD = JSON.stringify(LISTS);
const FILLER = "Tulips are planted in autumn, about a hand deep. ".repeat(30);
const REPORT = [...Array(20).fill(FILLER), "The Redis queue lost 214 jobs."].join("\n\n");

async function asking(files = { "README.md": "# Ours\n" } as Record<string, string>) {
  const project = await projectWith(files);
  const call = (contract, input = {}, by = owner) => by(contract, { project, ...input });
  return {
    project,
    call,
    add: async (name, text) => (await call(addPendingSource, { name, content: btoa(text) })).id,
    draft: (input = {}, by = owner) =>
      call(draftFraming, { question, model: "compatible:small", ...input }, by),
    accept: (input = {}, by = owner) => call(acceptFraming, { id: "one", question, ...LISTS, ...input }, by),
    keys: async () => (await call(listTasks)).items.map(({ key }) => key),
  };
}

describe("drafting", () => {
  test("tells the model of each file, with its best passages, and reports the cost", async () => {
    const { add, draft, keys } = await asking();
    await owner(saveModelProfile, { id: "compatible", name: "priced", inputPrice: 1, outputPrice: 2 });
    server.script = () => [`Here it is:\n\`\`\`json\n${GOOD}\n\`\`\``];
    const files = [await add("outage.txt", REPORT), await add("menu.txt", "Soup and bread.")];
    const reply = await draft({ files, model: "compatible:priced" });
    expect(reply).toMatchObject({ lists: LISTS, problem: null });
    expect(reply.cost).toBeGreaterThan(0);
    const [call] = server.calls;
    for (const words of [question, "outage.txt", "lost 214 jobs", "menu.txt", "Soup and bread."])
      expect(call.last).toContain(words);
    expect(call.last.length).toBeLessThan(REPORT.length / 3);
    expect(await keys()).toEqual([]);
  });

  test.each([
    ["was empty", []],
    ["was not a JSON object", ["I would move it."]],
    ["was cut off", [GOOD.slice(0, 40), { fault: "truncate" }]],
    ["had no hypotheses", ['{"options": ["Stay"]}']],
    ['did not give "options"', ['{"options": [{"name": "Stay"}], "hypotheses": ["It holds"]}']],
  ])("repairs once a reply that %s, and then names the cause", async (fault, steps) => {
    const { draft } = await asking();
    server.script = () => (server.calls.length === 2 ? [GOOD] : steps);
    expect(await draft()).toMatchObject({ lists: LISTS });
    expect(server.calls[1].last).toContain(`It ${fault}`);

    const failed = await draft();
    expect(failed).toMatchObject({ lists: null, problem: expect.stringContaining(fault), cost: null });
    expect(server.calls).toHaveLength(4);
    const counted = server.calls.slice(2).map(({ counts }) => counts.input + counts.output);
    expect(failed.tokens).toBe(counted[0] + counted[1]);
  });

  test("a provider's refusal is the cause, and is not asked again", async () => {
    server.script = () => [{ status: 401 }];
    expect(await (await asking()).draft()).toMatchObject({
      lists: null,
      problem: expect.stringMatching(/key/),
    });
    expect(server.calls).toHaveLength(1);
  });

  test("works on an agent CLI that is allowed without a folder, for those who may use it", async () => {
    const events = [
      { type: "item.completed", item: { id: "1", type: "agent_message", text: GOOD } },
      { type: "turn.completed", usage: { input_tokens: 90, cached_input_tokens: 0, output_tokens: 10 } },
    ];
    const lines = JSON.stringify(events.map((event) => `${JSON.stringify(event)}\n`).join(""));
    const script = `#!${process.execPath}\nprocess.stdin.resume().on("end", () => process.stdout.write(${lines}));`;
    const binary = path.join(folderWith({ codex: script }), "codex");
    fs.chmodSync(binary, 0o755);
    vi.stubEnv("SWARMBOARD_CODEX_BIN", binary);
    vi.stubEnv("SWARMBOARD_CODEX_ENV_HOME", folderWith());

    const { call, draft } = await asking();
    const input = { model: "codex:default" };
    await expect(draft(input)).rejects.toThrow("Codex is off for this project");
    await call(setAgentGrant, { programs: ["codex"] });
    expect((await call(listModels)).items.at(-1)).toMatchObject({ id: "codex", problem: null });
    expect(await draft(input)).toEqual({ lists: LISTS, problem: null, tokens: 100, cost: null });
    await expect(draft(input, as({ role: "editor" }))).rejects.toThrow("Only owners may use Codex");
    fs.rmSync(binary);
    expect((await draft(input)).problem).toContain("Codex was not found");
  });
});

describe("accepting", () => {
  test("makes one task with its sources, however often it is sent", async () => {
    const { project, call, add, accept, keys } = await asking();
    const files = [
      await add("outage.txt", REPORT),
      await add("copy.txt", REPORT),
      await add("b.txt", "Soup."),
    ];
    const input = { files, question: `${question}\n\n## Options\n- none | yet` };
    expect(await Promise.all([accept(input), accept(input)])).toEqual([{ key: "T-1" }, { key: "T-1" }]);
    await expect(accept({ ...input, criteria: ["Later"] })).rejects.toThrow("became T-1 already");
    expect(await keys()).toEqual(["T-1"]);

    const task = { task: "T-1" };
    expect(await call(getTask, task)).toMatchObject({ title: question });
    const hl = (await pathsIn(project)).find((file) => file.includes("/HL"));
    expect(readFraming(await textOf(project, hl))).toEqual({ ...LISTS, question: input.question });
    expect((await call(listSources, task)).items).toMatchObject([
      { id: "S1", file: "outage.txt" },
      { id: "S2", file: "b.txt" },
    ]);
    expect((await call(searchPassages, { ...task, q: "lost jobs" })).items[0].text).toContain("214");
    expect(await db().pendingSource.count({ where: { id: { in: files } } })).toBe(0);
  });

  test("follows the project's layout, and finds a title in a long question", async () => {
    const { project, call, accept } = await asking(STRICT_SAMPLE);
    const { key } = await accept({ question: `${FILLER}${question}`, goal: "Decide" });
    expect(key).toMatch(/^LAB_\d{8}-\d{6}_/);
    expect(await call(getTask, { task: key })).toMatchObject({ title: question });
    const status = (await pathsIn(project)).find((file) => file.endsWith(`${key}/status.md`));
    expect(await textOf(project, status)).toContain('goal: "Decide"');
  });

  test("makes nothing with a file that is gone or someone else's, and takes no unreadable one", async () => {
    const { call, add, accept, draft, keys } = await asking();
    await expect(add("scan.pdf", "%PDF-1.7 broken")).rejects.toMatchObject({ code: "invalid" });
    await expect(add(".env", "KEY=1")).rejects.toThrow("env file");

    const files = [await add("outage.txt", REPORT)];
    const eda = await addPerson("Eda", "editor");
    await call(removePendingSource, { id: files[0] }, eda.call);
    for (const use of [accept, draft])
      await expect(use({ files }, eda.call)).rejects.toMatchObject({ details: { gone: files } });
    server.script = () => [GOOD];
    expect(await draft({ files })).toMatchObject({ lists: LISTS });
    await call(removePendingSource, { id: files[0] });
    await expect(accept({ files })).rejects.toThrow("no longer kept");
    expect(await keys()).toEqual([]);
  });
});
