import { db } from "@/lib/core/db/client";
import { columns } from "@/lib/core/db/columns";
import { Prisma, type Run, type RunStage } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";

export type Stage = Omit<RunStage, "file" | "notes">;

/** A run without its long texts. */
export interface RunRow extends Omit<Run, "snapshot"> {
  stages: Stage[];
  project: { slug: string };
  task: { key: string; title: string };
}

const RUN_COLUMNS = columns(Prisma.RunScalarFieldEnum, "snapshot");
const STAGE_COLUMNS = columns(Prisma.RunStageScalarFieldEnum, "file", "notes");

/** Newest first. One statement, so that a run and its stages are seen at the same moment. */
export const readRunRows = (ids: string[]) => db().$queryRaw<RunRow[]>`
  SELECT ${RUN_COLUMNS},
    (SELECT json_agg(stage ORDER BY position)
      FROM (SELECT ${STAGE_COLUMNS} FROM "RunStage" WHERE "runId" = run.id) stage) AS stages,
    (SELECT json_build_object('slug', slug) FROM "Project" WHERE id = run."projectId") AS project,
    (SELECT json_build_object('key', key, 'title', title) FROM "Task" WHERE id = run."taskId") AS task
  FROM "Run" run WHERE id = ANY(${ids}::text[]) ORDER BY id DESC`;

export async function requireRun(id: string): Promise<RunRow> {
  const [row] = await readRunRows([id]);
  if (!row) throw new AppError("not_found", `There is no run "${id}".`);
  return row;
}

export function requireStage(stages: Stage[], id: string): Stage {
  const stage = stages.find((candidate) => candidate.id === id);
  if (stage) return stage;
  const known = stages.map((other) => other.id).join(", ");
  throw new AppError("not_found", `This run has no stage "${id}". Its stages are ${known}.`);
}

/** The `where` clause for a stage's row. */
export const rowOf = ({ runId, id }: Stage) => ({ runId, id });
