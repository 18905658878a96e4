import { expect, test } from "vitest";
import { db } from "@/lib/core/db/client";
import { deleteDocuments } from "@/lib/projects/documents/write-documents";
import { SYSTEM } from "@/lib/core/actor";
import { restClient } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { projectWithTask, reach, useModelServer } from "@/lib/testing/runs";
import { decideGate, forkRun, getAttempt } from "./contracts";
import { resolveTexts } from "./stored-text";

useDatabase();
useWorker();
const model = useModelServer();

const RULES = `\n  Measure twice, 😀, and keep "quotes", \\ and $& as they are.\r\n${"A rule.\r\n".repeat(20)}\r\n`;

test.each(["multi", "single"])(
  "in %s, prompts hold no copies and read as they were sent",
  async (execution) => {
    model.script = () => [`# Notes\n\nReply ${model.calls.length}. ${"A remark. ".repeat(500)}`];
    const project = await projectWithTask({ "AGENTS.md": RULES });
    const run = await project.startSmall({
      execution,
      stages: ["look", "doubt"],
      each: { look: { gate: "human" } },
    });
    const api = restClient();
    await reach(run, "waiting");
    await project.write({ "AGENTS.md": "Other rules." });
    await api.call(decideGate, { run, stage: "look", attempt: 1, decision: "revise", note: "Say more." });
    await reach(run, "waiting");
    await api.call(decideGate, { run, stage: "look", attempt: 2, decision: "approve", note: "Go on." });
    await reach(run, "done");
    await deleteDocuments(project, ["AGENTS.md"], SYSTEM);

    const attempts = await db().attempt.findMany({ where: { runId: run }, orderBy: { id: "asc" } });
    const { snapshot } = await db().run.findUniqueOrThrow({ where: { id: run } });
    expect(JSON.stringify([snapshot, attempts.map(({ prompt }) => prompt)])).not.toMatch(/A rule|A remark/);
    expect((await resolveTexts(snapshot)).value.material.files).toEqual([{ path: "AGENTS.md", text: RULES }]);
    expect(attempts).toHaveLength(3);
    for (const [index, { stageId: stage, number: attempt }] of attempts.entries()) {
      const { system, messages, all } = model.calls[index];
      const shown = await api.call(getAttempt, { run, stage, attempt });
      expect(shown).toMatchObject({ system, messages });
      expect(all).toContain(RULES);
      expect(shown.context.find(({ label }) => label === "AGENTS.md").text).toBe(RULES);
    }
  },
);

test("a prompt that holds its texts itself, as the first release stored it, reads as it is", async () => {
  const prompt = { system: "s", messages: [{ role: "user", content: '{"$parts":[{"revision":"x"}]}' }] };
  expect((await resolveTexts(prompt)).value).toEqual(prompt);
});

test("a shared conversation goes on from several stages that are carried in one change", async () => {
  model.script = () => [`# Notes\n\nReply ${model.calls.length}. ${"A remark. ".repeat(20)}`];
  const project = await projectWithTask();
  const run = await project.startSmall({ execution: "single", stages: ["look", "doubt", "weigh", "sum"] });
  await reach(run, "done");
  const forked = async (run, stage) => {
    const { id } = await restClient().call(forkRun, { run, stage });
    await reach(id, "done");
    return id;
  };
  // The first fork's outputs are in no file, so the second can only refer to its own attempts.
  await forked(await forked(run, "look"), "sum");
  expect(model.calls).toHaveLength(9);
  expect(model.calls[8].messages).toEqual(model.calls[7].messages);
});
