import { expect, test } from "vitest";
import { db } from "@/lib/core/db/client";
import { moveTaskFolder } from "@/lib/projects/tasks/contracts";
import { loadTask } from "@/lib/projects/tasks/load-task";
import { restClient } from "@/lib/testing/api";
import { useDatabase, useWorker } from "@/lib/testing/database";
import { projectWithTask, reach, useModelServer } from "@/lib/testing/runs";
import { TASK_FOLDER } from "@/lib/testing/small-swarm";
import { adoptRun, decideGate, forkRun } from "./contracts";

useDatabase();
const model = useModelServer();
useWorker();

const api = restClient();
const FOLDER = `${TASK_FOLDER}/swarms/small`;
const RES = "# RES\n\n## Hypotheses\n\n| # | RES Status |\n|-|-|\n| H1 | Confirmed |\n";

const answering = (gate = "auto") => ({
  kind: "document",
  stages: ["draft", "answer"],
  each: { answer: { writes: "ANSWER.md", gate } },
});

test("a document swarm opens no iteration and gives no verdict, whatever its files are called", async () => {
  model.script = () => [RES];
  const project = await projectWithTask();
  const stages = ["gather", "conclude", "status"];
  const swarm = { kind: "document", stages, each: { status: { writes: "status.md" } } };
  const run = await reach(await project.startSmall(swarm, { focus: "For the board" }), "done");

  expect(run).toMatchObject({ kind: "document", iteration: null, focus: "For the board" });
  expect(model.calls[0].last).toContain("For the board");
  for (const name of ["1_gather.md", "RES.md", "status.md"])
    expect(await project.read(`${FOLDER}/${name}`)).toContain("Confirmed");
  const task = await loadTask(project.id, "T-1");
  expect(task.iterations).toEqual([]);
  expect(task.hypotheses.map(({ status }) => status)).toEqual(["open", "open"]);
});

test("runs of one swarm go on side by side, and the later answer waits for a person", async () => {
  model.script = () => [`# Text ${model.calls.length}`];
  const project = await projectWithTask();
  const first = await project.startSmall(answering("human"));
  await reach(first, "waiting");
  const second = await project.startSmall(answering());
  await reach(second, "done");
  await api.call(decideGate, { run: first, stage: "answer", decision: "approve" });

  expect((await reach(first, "waiting")).stages[1].waitingFor).toBe("file");
  expect(await project.read(`${FOLDER}/1_draft.md`)).toContain("Text 1");
  expect(await project.read(`${FOLDER}__2/1_draft.md`)).toContain("Text 3");
  expect(await project.read(`${TASK_FOLDER}/ANSWER.md`)).toContain("Text 4");
});

test("the last run can be rehearsed, and a fork is adopted into a folder of its own", async () => {
  model.script = () => [`# Text ${model.calls.length}`];
  const project = await projectWithTask();
  const swarm = { kind: "document", stages: ["draft"] };
  const run = await project.startSmall(swarm);
  await reach(run, "done");
  await reach(await project.startSmall(swarm, { model: "rehearsal" }), "done");
  expect(model.calls).toHaveLength(1);

  const fork = (await api.call(forkRun, { run, stage: "draft" })).id;
  await reach(fork, "done");
  await api.call(adoptRun, { run: fork });
  expect(await project.read(`${FOLDER}/1_draft.md`)).toContain("Text 1");
  expect(await project.read(`${FOLDER}__2/1_draft.md`)).toContain("Text 2");
});

test("runs that have written nothing yet keep their folders, when started at once or after a move", async () => {
  const project = await projectWithTask();
  const start = () => project.startSmall({ kind: "document", stages: ["draft"] }, { model: "editor" });
  const runs = await Promise.all([start(), start(), start()]);
  await api.call(moveTaskFolder, { project: project.slug, task: "T-1", folder: "tasks/done/T-1__moved" });
  runs.push(await start());

  const stages = await db().runStage.findMany({ where: { runId: { in: runs } } });
  const folders = stages.map(({ path }) => path.split("/").at(-2));
  expect(folders.sort()).toEqual(["small", "small__2", "small__3", "small__4"]);
});
