import { db } from "@/lib/core/db/client";

/** The bare rows of a project whose task T-1 has a run that waits at `gather`, for tests that need no engine. */
export async function addRun(slug: string) {
  const { id: projectId } = await db().project.create({ data: { slug, name: slug } });
  const { id: taskId } = await db().task.create({
    data: { projectId, key: "T-1", title: "A task", sortKey: "T-1", status: "RES" },
  });
  const stage = {
    id: "gather",
    position: 0,
    mindset: "Explorer",
    agent: "fresh",
    gate: "human",
    path: "2_gather.md",
  };
  const waiting = { status: "waiting", model: "compatible:small" };
  return db().run.create({
    data: {
      projectId,
      taskId,
      ...waiting,
      purpose: "task",
      kind: "research",
      swarmName: "research",
      options: {},
      snapshot: {},
      starterName: "Tester",
      stages: { create: { ...stage, ...waiting, waitingFor: "gate" } },
    },
  });
}
