import { randomUUID } from "node:crypto";
import { recordActivity } from "@/lib/accounts/record-activity";
import type { UseCase } from "@/lib/core/api/operation";
import { transaction } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import { routes } from "@/lib/core/routes";
import { loadTask, type LoadedTask } from "@/lib/projects/tasks/load-task";
import { resolveSettings } from "@/lib/swarms/settings";
import { summaryOfNew } from "../read-runs";
import { admitModels, assertPriced } from "../runners";
import { IN_EDITOR, REHEARSAL } from "../stand-ins";
import type { Snapshot } from "../snapshot";
import { createRun } from "../start/create-run";
import type * as contracts from "./contracts";
import { gatherDocuments } from "./gather-documents";
import { followUpPaths, followUpsFolderOf, lastModelOf, readFollowUps } from "./list-follow-ups";
import { followUpSwarm } from "./swarm";

const MOST_EARLIER = 5;

export const askFollowUp: UseCase<typeof contracts.askFollowUp> = async (caller, input) => {
  const { project, actor } = caller;
  const { question, budget } = input;
  const task = await loadTask(project.id, input.task);
  const model = input.model ?? (await lastModelOf(task));
  if (!model) throw new AppError("invalid", `model: no model has worked on ${task.key} yet, so choose one.`);
  if (model === IN_EDITOR || model === REHEARSAL)
    throw new AppError("invalid", "model: a follow-up is answered by a model, or by hand.");
  await admitModels(caller, [model]);
  if (budget?.cost) await assertPriced([model]);

  const snapshot = await snapshotFor(task, question);
  const options = { settings: resolveSettings(snapshot.swarm), focus: question, hypotheses: [] };
  const row = await transaction(async () => {
    const run = await createRun({
      ...{ project, taskId: task.id, starter: actor, swarmVersion: null },
      ...{ purpose: "follow-up", model, snapshot, options, budget },
    });
    // It has no recipients: it shows in feeds and on open pages, and in no inbox.
    await recordActivity(actor, {
      type: "follow_up.asked",
      summary: `asked a follow-up question on ${task.key}`,
      href: routes.task(project.slug, task.key),
      projectId: project.id,
      taskId: task.id,
      data: { excerpt: /^.{0,300}/su.exec(question)?.[0] },
    });
    return run;
  });
  return summaryOfNew(row);
};

async function snapshotFor(task: LoadedTask, question: string): Promise<Snapshot> {
  const askedAt = new Date().toISOString();
  // An iteration under way numbers its options anew, but the question is about the result on the screen.
  const iteration = task.iterations.findLast(({ resPath }) => resPath)?.number ?? null;
  const earlier = await readFollowUps(task.projectId, followUpPaths(task).slice(0, MOST_EARLIER));
  const documents = await gatherDocuments(task, { question, iteration, earlier });
  // Named by its time and not by a number, so that two copies of a project never give out the same name.
  const name = `${askedAt.replace(/[:.Z]/g, "").replace("T", "_")}_${randomUUID().slice(0, 4)}.md`;
  return {
    swarm: followUpSwarm(name),
    material: {
      task: { key: task.key, title: task.title },
      today: askedAt.slice(0, 10),
      folder: followUpsFolderOf(task),
      focus: question,
      followUp: { askedAt, iteration, documents },
      ...{ hypotheses: [], files: [], hl: null, earlierResults: [], templates: [] },
    },
    ...{ carried: [], standIns: [], bases: [] },
  };
}
