import { ADMIN } from "@/lib/core/actor";
import { db } from "@/lib/core/db/client";
import { groupBy } from "@/lib/core/group-by";
import type { LoadedTask } from "@/lib/projects/tasks/load-task";
import type { FileReview } from "./compose/material";

const nameOf = (path: string) => path.slice(path.lastIndexOf("/") + 1);
/** Whoever holds the admin token is not known by name. */
const personOf = (name: string) => (name === ADMIN.name ? "someone with the administrator's token" : name);

const loadRun = (id: string) =>
  db().run.findUnique({
    where: { id },
    select: {
      forkOf: true,
      approvals: { select: { stage: true, attempt: true, name: true }, orderBy: { id: "asc" } },
      stages: {
        where: { item: null, status: "done" },
        orderBy: { position: "asc" },
        select: {
          id: true,
          path: true,
          attempt: true,
          writtenBy: true,
          attempts: { select: { number: true, reason: true, by: true, model: true } },
        },
      },
    },
  });

/** For each of a task's files that a run wrote: who approved that very output, and who has changed it since. */
export async function findReviews(task: LoadedTask): Promise<Map<string, FileReview>> {
  const runs = new Map<string, Awaited<ReturnType<typeof loadRun>>>();

  /** A task's folder can move, so a file is known by its name. Of a loop, the last round wrote it. */
  async function gateOf(runId: string, name: string): Promise<Omit<FileReview, "runId" | "editors"> | null> {
    if (!runs.has(runId)) runs.set(runId, await loadRun(runId));
    const run = runs.get(runId);
    const stage = run?.stages.findLast(({ path }) => nameOf(path) === name);
    if (!run || !stage) return null;
    const approvers = run.approvals
      .filter((approval) => approval.stage === stage.id && approval.attempt === stage.attempt)
      .map((approval) => personOf(approval.name));
    const attempt = stage.attempts.find(({ number }) => number === stage.attempt);
    // A fork that takes an output over from its original does not pass that gate again.
    if (attempt?.reason === "carried" && !approvers.length)
      return run.forkOf && !attempt.by ? gateOf(run.forkOf, name) : null;
    const isModel = (writer: string) =>
      /^[\w-]+:\S+$/.test(writer) || stage.attempts.some(({ model }) => model === writer);
    return {
      approvers,
      writers: stage.writtenBy.map((one) => ({ name: personOf(one), isModel: isModel(one) })),
    };
  }

  const documents = task.documents.filter(({ facts }) => facts.kind !== "source");
  const revisions = await db().revision.findMany({
    where: { documentId: { in: documents.map(({ id }) => id) } },
    select: { documentId: true, runId: true, hash: true, authorName: true },
    orderBy: { number: "asc" },
  });
  const histories = groupBy(revisions, ({ documentId }) => documentId);
  const reviews = new Map<string, FileReview>();
  for (const { id, path } of documents) {
    const history: typeof revisions = histories.get(id) ?? [];
    const written = history.findLast(({ runId }) => runId);
    const gate = written?.runId && (await gateOf(written.runId, nameOf(path)));
    if (!written?.runId || !gate) continue;
    const changes = history.slice(history.findLastIndex(({ hash }) => hash === written.hash) + 1);
    reviews.set(path, {
      ...gate,
      runId: written.runId,
      editors: changes.map((each) => personOf(each.authorName)),
    });
  }
  return reviews;
}
