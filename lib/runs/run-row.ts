import type { Author } from "@/lib/core/actor";
import { query, sql } from "@/lib/core/db/sql";
import { columns } from "@/lib/core/db/columns";
import { Prisma, type Run, type RunStage } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";
import type { GateNote } from "@/lib/swarms/compose/types";
import { instanceId, partsOfId } from "@/lib/swarms/instance-id";
import { stageTitle } from "@/lib/swarms/stages";
import type { Flow } from "./events";
import { latestInstances } from "./instances";

/** One instance of a stage, without its long texts. */
export interface Stage extends Omit<RunStage, "file" | "notes" | "itemText" | "flow" | "itemsChangedBy"> {
  flow: Flow;
  notes: GateNote[];
  itemsChangedBy: Author | null;
}

/** A run without its long texts. */
export interface RunRow extends Omit<Run, "snapshot"> {
  stages: Stage[];
  project: { slug: string };
  task: { key: string; title: string };
  /** Whether its task has sources, and whether it has fetched pages or threads. Without them, nothing need look for any. */
  has: { sources: boolean; pages: boolean; threads: boolean };
  /** Whether the run that it was forked from still exists. An experiment takes its runs along when it is deleted. */
  hasOriginal: boolean;
}

const RUN_COLUMNS = columns(Prisma.RunScalarFieldEnum, "snapshot");
const STAGE_COLUMNS = columns(Prisma.RunStageScalarFieldEnum, "file", "itemText");

/** The select list of a `RunRow`, from `"Run" run`. It is one statement, so a run and its stages are seen at the same moment. */
export const RUN_ROW = sql`${RUN_COLUMNS},
  (SELECT json_agg(stage ORDER BY position, item NULLS FIRST)
    FROM (SELECT ${STAGE_COLUMNS} FROM "RunStage" WHERE "runId" = run.id) stage) AS stages,
  (SELECT json_build_object('slug', slug) FROM "Project" WHERE id = run."projectId") AS project,
  (SELECT json_build_object('key', key, 'title', title) FROM "Task" WHERE id = run."taskId") AS task,
  json_build_object(
    'sources', coalesce(
      CASE WHEN run.purpose = 'experiment' THEN jsonb_array_length(run.snapshot #> '{pinned,sources}') > 0 END,
      EXISTS (SELECT FROM "Document" WHERE "taskId" = run."taskId" AND kind = 'source' AND "deletedAt" IS NULL)),
    'pages', EXISTS (SELECT FROM "FetchedPage" WHERE "runId" = run.id),
    'threads', EXISTS (SELECT FROM "Thread" WHERE "runId" = run.id)) AS has,
  EXISTS (SELECT FROM "Run" original WHERE original.id = run."forkOf") AS "hasOriginal"`;

/** Newest first. */
export const readRunRows = (ids: string[]) =>
  query<RunRow>`SELECT ${RUN_ROW} FROM "Run" run WHERE id = ANY(${ids}::text[]) ORDER BY id DESC`;

export const noSuchRun = (id: string) => new AppError("not_found", `There is no run "${id}".`);

export async function requireRun(id: string): Promise<RunRow> {
  const [row] = await query<RunRow>`SELECT ${RUN_ROW} FROM "Run" run WHERE id = ${id}`;
  if (!row) throw noSuchRun(id);
  return row;
}

/** The id that a stage has in the swarm file stands for its latest round. */
export function requireStage(stages: Stage[], id: string): Stage {
  const withId = (wanted: string) => stages.find((candidate) => candidate.id === wanted);
  const stage = withId(id) ?? withId(inLatestRound(stages, id));
  if (stage) return stage;
  const known = [...latestInstances(stages).keys()].join(", ");
  throw new AppError("not_found", `This run has no stage "${id}". Its stages are ${known}.`);
}

function inLatestRound(stages: Stage[], id: string): string {
  const parts = partsOfId(id);
  return instanceId({ ...parts, round: parts.round ?? latestInstances(stages).get(parts.stage)?.round });
}

/** For a change that names the attempt which it is based on. Each round counts its own, so the round must be named too. */
export function requireStageAsSeen(stages: Stage[], id: string, attempt?: number): Stage {
  const stage = requireStage(stages, id);
  if (!attempt || stage.id === id || stage.round === 1) return stage;
  throw new AppError(
    "conflict",
    `${stageTitle(id)} is in round ${stage.round}, and attempt ${attempt} may be an earlier round's. If you mean this round's, name the stage "${stage.id}".`,
    { instance: stage.id },
  );
}

/** The `FROM` clause for some stages of one run, as `stage`, each with its latest `attempt`. */
export const withLatestAttempts = (stages: Stage[]) => sql`
  (SELECT * FROM "RunStage" WHERE "runId" = ${stages[0]?.runId ?? ""} AND id = ANY(${stages.map(({ id }) => id)}::text[])) stage
  JOIN "Attempt" attempt ON attempt."runId" = stage."runId" AND "stageId" = stage.id AND attempt.number = stage.attempt`;

/** The `where` clause for a stage's row. */
export const rowOf = ({ runId, id }: Stage) => ({ runId, id });
