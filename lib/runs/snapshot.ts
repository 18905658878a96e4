import { LRUCache } from "lru-cache";
import type { Prisma } from "@/lib/core/db/generated/client";
import { query } from "@/lib/core/db/sql";
import type { SampleWork } from "@/lib/swarms/compose/sample";
import type { MindsetPlacement, TaskMaterial } from "@/lib/swarms/compose/types";
import type { Swarm } from "@/lib/swarms/schema";
import type { RunSettings } from "@/lib/swarms/settings";
import type { Subject } from "@/lib/sources/search/kinds";
import type { ListedSource } from "@/lib/sources/store/load-sources";
import type { Flag } from "./events";
import type { EvidenceCounts } from "./sources/counts";
import { powersOf } from "./purposes";
import { noSuchRun } from "./run-row";
import { findRevisions, referrer, resolveTexts, type Original } from "./stored-text";

export interface StageText {
  stage: string;
  text: string;
  writtenBy?: string[];
  /** What the checks made of it in the run that wrote it. */
  flags?: Flag[];
  evidence?: EvidenceCounts | null;
  /** The runs that this output was carried from. Their open threads on it still reach later stages. */
  earlierRuns?: string[];
}

/** What iterations.yaml asks of an iteration. */
export interface Planned {
  focus: string | null;
  hypotheses: string[];
}

export type PinnedSource = Pick<ListedSource, "id" | "path" | "revisionId" | "details">;

/** What agents look up as they work, as it was at an experiment's start. */
export interface Pinned {
  /** The moment at which tools read the project's files. */
  at: string;
  sources: PinnedSource[];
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
  pinned?: Pinned;
  /** The revisions that its texts are, for prompts to refer to. Known once it is stored. */
  originals?: Original[];
}

export interface RunOptions {
  settings: RunSettings;
  /** Where every stage's Mindset goes, if not where the execution puts it. */
  placement?: MindsetPlacement;
  focus: string;
  hypotheses: string[];
  /** Those of them that a person accepted at a gate, which the snapshot therefore lacks. */
  accepted?: TaskMaterial["hypotheses"];
  /** What was typed at the start, for the stages with `each: items`. */
  items?: string[];
  /** What each of its models can search, as it was when the run started. Prompts say so, and tools keep to it. */
  searches?: Record<string, Subject[]>;
  /** A trial's one item, and the round that it pretends to be in. */
  sample?: SampleWork;
  /** Why it goes past the task's maximum of iterations. */
  reason?: string;
}

/** Readies a snapshot for a new run. In `json`, a file's text is a reference to its revision. */
export async function packSnapshot(projectId: string, { swarm, originals: _, ...rest }: Snapshot) {
  const found = { path: [] as string[], text: [] as string[] };
  const json = JSON.stringify(rest, (key, value: unknown) => {
    if ((key === "path" || key === "text") && typeof value === "string") found[key].push(value);
    return value;
  });
  const originals = await findRevisions(projectId, found.path, found.text);
  const refer = referrer(originals);
  const packed = JSON.parse(json, (key, value: unknown) =>
    key === "text" && typeof value === "string" ? refer(value) : value,
  ) as object;
  return { snapshot: { swarm, ...rest, originals }, json: toJson({ swarm, ...packed }) };
}

/** Each stage of a run needs its snapshot, which never changes. The size is in characters. */
const recent = new LRUCache<string, Snapshot>({
  maxSize: 20_000_000,
  sizeCalculation: ({ originals, ...snapshot }) => JSON.stringify(snapshot).length,
  ttl: 60_000,
  ttlAutopurge: true,
});

/** Other callers get the same object, so copy what you change. */
export async function loadSnapshot(runId: string): Promise<Snapshot> {
  const known = recent.get(runId);
  if (known) return known;
  const [row] = await query<{ snapshot: unknown }>`SELECT snapshot FROM "Run" WHERE id = ${runId}`;
  if (!row) throw noSuchRun(runId);
  const { value, originals } = await resolveTexts<Snapshot>(row.snapshot);
  const snapshot = { ...value, originals };
  recent.set(runId, snapshot);
  return snapshot;
}

/** Undefined for a run that reads the project as it is now. */
export const pinnedFor = async (run: { id: string; purpose: string }) =>
  powersOf(run).isPinned ? (await loadSnapshot(run.id)).pinned : undefined;

/** For the JSON columns of runs, which only this domain writes. */
export const fromJson = <Value>(json: Prisma.JsonValue) => json as Value;
export const toJson = (value: object) => value as Prisma.InputJsonObject;
