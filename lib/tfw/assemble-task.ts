import { byNaturalOrder, capitalised } from "@/lib/text";
import { assembleIterations, groupIterations, type IterationFiles, type Placed } from "./assemble-iterations";
import { currentStatus } from "./current-status";
import { omissionWarnings } from "./guess-warnings";
import { locate } from "./locate";
import { isUnchanged } from "./read/status";
import type { BoardRow, DocumentFacts, DocumentKind, Hypothesis, Phase, TaskModel, Warning } from "./types";

export interface TaskInput {
  key: string;
  folder: string | null;
  documents: { path: string; facts: DocumentFacts }[];
  boardRow?: BoardRow | null;
}

/** The task's own file before a phase's, and the plain name before a copy's. */
const byPrecedence = (a: Placed, b: Placed) =>
  Number(a.location.phase !== null) - Number(b.location.phase !== null) ||
  a.path.split("/").length - b.path.split("/").length ||
  a.path.length - b.path.length ||
  byNaturalOrder(a.path, b.path);

/** A RES may write H01, or Г1 for "гипотеза", where its HL has H1. */
const spellingOf = (id: string) => id.replace(/^[HГ]0*(?=\d)/, "H");

function assembleHypotheses(hls: Placed[], groups: IterationFiles[]): Hypothesis[] {
  const hypotheses = new Map<string, Hypothesis>();
  const add = ({ path, facts }: Placed, iteration: number | null) => {
    for (const { id, statement, verdict, line } of facts.hypotheses ?? []) {
      const known = hypotheses.get(spellingOf(id));
      if (known && iteration === null) continue;
      const hypothesis = known ?? { id, statement, status: "open", verdicts: [], path, line };
      if (!hypothesis.statement && statement) Object.assign(hypothesis, { statement, path, line });
      if (verdict) {
        const earlier = hypothesis.verdicts.filter((other) => other.iteration !== iteration);
        // "Unchanged" in a row that doesn't say from what.
        const status =
          verdict.status === "open" && isUnchanged(verdict.label) ? currentStatus(earlier) : verdict.status;
        hypothesis.verdicts = [...earlier, { iteration, ...verdict, status, path, line }];
      }
      hypotheses.set(spellingOf(id), hypothesis);
    }
  };
  for (const hl of hls) add(hl, null);
  for (const { number, documents } of groups) for (const document of documents) add(document, number);
  return [...hypotheses.values()]
    .map((hypothesis) => ({ ...hypothesis, status: currentStatus(hypothesis.verdicts) }))
    .sort((a, b) => Number(!/^\D\d/.test(a.id)) - Number(!/^\D\d/.test(b.id)) || byNaturalOrder(a.id, b.id));
}

function assemblePhases(documents: Placed[], taskFolder: string): Phase[] {
  const work = documents.filter(
    ({ facts, location }) =>
      ["ts", "rf", "review"].includes(facts.kind) || (facts.kind === "hl" && location.phase),
  );
  const ids = [...new Set(work.map(({ location }) => location.phase))].sort((a, b) =>
    byNaturalOrder(a ?? "", b ?? ""),
  );
  return ids.map((id) => {
    const own = work.filter(({ location }) => location.phase === id);
    const find = (kind: DocumentKind) => own.find(({ facts }) => facts.kind === kind);
    // A second round of review has a suffix, and the last round stands.
    const review = own.findLast(({ facts }) => facts.kind === "review");
    return {
      id,
      folder: own[0]?.path.replace(/\/[^/]*$/, "") ?? taskFolder,
      hlPath: find("hl")?.path ?? null,
      tsPath: find("ts")?.path ?? null,
      rfPath: find("rf")?.path ?? null,
      reviewPath: review?.path ?? null,
      reviewVerdict: review?.facts.reviewVerdict ?? null,
    };
  });
}

function twinWarnings(key: string, documents: Placed[]): Warning[] {
  const inFolders = documents.filter(({ path, location }) => path.startsWith(`${location.taskFolder}/`));
  const home = inFolders[0]?.location.taskFolder;
  const twin = inFolders.find(({ location }) => location.taskFolder !== home);
  const message = `${home} has the key ${key} too, so the two folders are read as one task. Give one another key.`;
  return twin ? [{ file: twin.path, line: 1, message }] : [];
}

function rivalWarnings(groups: IterationFiles[]): Warning[] {
  return groups.flatMap(({ number, documents }) => {
    const files = documents.filter(({ facts }) => facts.kind === "res");
    const message = `Iteration ${number} has more than one RES. Where they differ, ${files.at(-1)?.path} counts.`;
    return files.slice(0, -1).map(({ path }) => ({ file: path, line: 1, message }));
  });
}

/** Ids count across the task, so a phase's HL cannot give one a second meaning. */
function clashWarnings(hls: Placed[], hypotheses: Hypothesis[]): Warning[] {
  return hls.slice(1).flatMap(({ path, facts }) =>
    (facts.hypotheses ?? []).flatMap(({ id, statement, line }) => {
      const stated = hypotheses.find((hypothesis) => hypothesis.id === id);
      if (!stated || !statement || stated.statement === statement) return [];
      return {
        file: path,
        line,
        message: `${id} is already stated in ${stated.path}, which counts. Give this one another id.`,
      };
    }),
  );
}

function titleOfFolder(folder: string | null) {
  const words = folder?.split("/").at(-1)?.split("__")[1]?.replace(/[-_]+/g, " ");
  return words && capitalised(words);
}

function lifecycleOnBoard(row: TaskInput["boardRow"]) {
  if (row?.status) return { status: row.status, label: row.statusLabel };
  return row?.struck ? { status: "DROPPED", label: null } : undefined;
}

/** Puts the facts of a task's documents together. For the lifecycle, status.md outranks the Task Board, and that the HL. */
export function assembleTask({ key, folder, documents, boardRow }: TaskInput): TaskModel {
  const placed = documents
    .map(({ path, facts }) => ({ path, facts, location: locate(path) }))
    .sort(byPrecedence);
  const ofKind = (kind: DocumentKind) => placed.filter(({ facts }) => facts.kind === kind);
  const [hl] = ofKind("hl");
  const [plan] = ofKind("iterations");
  const status = ofKind("status").find(({ location }) => !location.phase);
  const groups = groupIterations(placed, plan?.facts.plan);
  const hypotheses = assembleHypotheses(ofKind("hl"), groups);
  const home = folder ?? `tasks/${key}`;
  const iterations = assembleIterations(groups, home);
  const lifecycle = status?.facts.lifecycle ?? lifecycleOnBoard(boardRow) ?? hl?.facts.lifecycle;
  return {
    key,
    folder,
    title:
      status?.facts.title ??
      (hl?.location.phase ? undefined : hl?.facts.title) ??
      boardRow?.title ??
      [...ofKind("res"), ...ofKind("ts")][0]?.facts.title ??
      titleOfFolder(folder) ??
      key,
    status: lifecycle?.status ?? (groups.length > 0 ? "RES" : hl ? "HL_DRAFT" : "TODO"),
    statusLabel: lifecycle?.label ?? null,
    owner: status?.facts.owner ?? boardRow?.owner ?? hl?.facts.owner ?? null,
    hlPath: hl?.path ?? null,
    statusPath: status?.path ?? null,
    iterationsPath: plan?.path ?? null,
    minIterations: plan?.facts.plan?.minIterations ?? null,
    maxIterations: plan?.facts.plan?.maxIterations ?? null,
    hypotheses,
    iterations,
    phases: assemblePhases(placed, home),
    warnings: [
      ...placed.flatMap(({ facts }) => facts.warnings),
      ...twinWarnings(key, placed),
      ...rivalWarnings(groups),
      ...omissionWarnings(iterations, placed),
      ...clashWarnings(ofKind("hl"), hypotheses),
    ],
  };
}
