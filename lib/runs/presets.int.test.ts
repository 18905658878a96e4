import { expect, test } from "vitest";
import { loadTask } from "@/lib/projects/tasks/load-task";
import { restClient } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { fileOf, wellFormedReply } from "@/lib/testing/model-server";
import { projectWithTask, reach, useModelServer } from "@/lib/testing/runs";
import { itemOf } from "@/lib/testing/shapes";
import { TASK_FOLDER } from "@/lib/testing/small-swarm";
import { resolveReference } from "@/lib/tfw/references";
import { decideGate } from "./contracts";

useDatabase();
const model = useModelServer();
useWorker();

/** Runs a preset with no stop before its last stage, and approves that. */
async function runThrough(swarm: string, last: string) {
  const project = await projectWithTask();
  // On a provider without web search, the stages that ask for it would be flagged.
  const run = await project.start({ swarm, ask: "when-flagged", model: "anthropic:small" });
  await reach(run, "waiting");
  await restClient().call(decideGate, { run, stage: last, decision: "approve" });
  await reach(run, "done");
  return project;
}

const itemsOf = (file: string) => model.calls.filter((call) => fileOf(call) === file).map(itemOf);

test("compare gives each option an agent, and ends in the task's answer", async () => {
  const project = await runThrough("compare", "recommend");
  expect(itemsOf("2_assess.md").sort()).toEqual(["Memcached", "No cache", "Redis"]);
  expect(await project.read(`${TASK_FOLDER}/ANSWER.md`)).toMatch(/## Answer[^]*## Comparison/);
});

test("draft goes round by itself until the referee approves, and keeps the last text", async () => {
  model.script = (call) => {
    if (fileOf(call) === "DRAFT.md") return [`# Memo ${model.calls.length}`];
    return [wellFormedReply(call).replace("APPROVE", model.calls.length < 3 ? "REVISE" : "APPROVE")];
  };
  const project = await projectWithTask();
  await reach(await project.start({ swarm: "draft" }), "done");
  expect(model.calls.map(fileOf)).toEqual(["DRAFT.md", "referee.md", "DRAFT.md", "referee.md"]);
  expect(await project.read(`${TASK_FOLDER}/swarms/draft/DRAFT.md`)).toContain("Memo 3");
});

test("investigate gives each hypothesis two agents, whose findings keep ids of their own", async () => {
  model.script = (call) => {
    const id = `${fileOf(call) === "2_gather.md" ? "G" : "K"}${/\d/.exec(itemOf(call) ?? "")?.[0]}a`;
    return [wellFormedReply(call).replace("### G1:", `### ${id}:`)];
  };
  const task = await loadTask((await runThrough("investigate", "synthesis")).id, "T-1");

  for (const file of ["2_gather.md", "3_challenge.md"]) expect(itemsOf(file)).toHaveLength(2);
  expect(model.calls.filter(itemOf).some(({ last }) => last.includes("Dimension"))).toBe(false);
  expect(task.hypotheses.map(({ status }) => status)).toEqual(["confirmed", "refuted"]);
  for (const id of ["G1a", "G2a", "K1a", "K2a"]) expect(resolveReference(task, id)).toHaveLength(1);
  expect(task.warnings).toEqual([]);
});
