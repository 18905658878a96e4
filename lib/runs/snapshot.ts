import { db } from "@/lib/core/db/client";
import type { Prisma } from "@/lib/core/db/generated/client";
import type { MindsetPlacement, TaskMaterial } from "@/lib/swarms/compose/types";
import type { Swarm } from "@/lib/swarms/schema";
import type { RunSettings } from "@/lib/swarms/settings";

export interface StageText {
  stage: string;
  text: string;
  writtenBy?: string[];
  /** The runs that this output was carried from. Their open threads on it still reach later stages. */
  earlierRuns?: string[];
}

/** What iterations.yaml asks of an iteration. */
export interface Planned {
  focus: string | null;
  hypotheses: string[];
}

/** What a run works on, fixed at its start. Later edits to the swarm or the task do not reach it. */
export interface Snapshot {
  swarm: Swarm;
  material: TaskMaterial;
  /** The files of stages that are not run again. */
  carried: StageText[];
  /** A rehearsal's replies. */
  standIns: StageText[];
  /** Each output file's revision when the run started. A file that someone has edited since is left alone. */
  bases: { path: string; revision: number }[];
  /** The iteration's plan at the start. What someone changes in it meanwhile is left alone too. */
  planned?: Planned;
}

export interface RunOptions {
  settings: RunSettings;
  /** Where every stage's Mindset goes, if not where the execution puts it. */
  placement?: MindsetPlacement;
  focus: string;
  hypotheses: string[];
  /** Why it goes past the task's maximum of iterations. */
  reason?: string;
}

export async function loadSnapshot(runId: string): Promise<Snapshot> {
  const { snapshot } = await db().run.findUniqueOrThrow({ where: { id: runId }, select: { snapshot: true } });
  return fromJson<Snapshot>(snapshot);
}

/** For the JSON columns of runs, which only this domain writes. */
export const fromJson = <Value>(json: Prisma.JsonValue) => json as Value;
export const toJson = (value: object) => value as Prisma.InputJsonObject;
