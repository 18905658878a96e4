import { db } from "@/lib/core/db/client";
import type { Comment } from "@/lib/core/db/generated/client";
import { notesText } from "@/lib/swarms/compose/follow-ups";
import { paragraphs } from "@/lib/tfw/markdown/write";
import type { GateNote } from "@/lib/swarms/compose/types";
import { definitionId, holderId } from "@/lib/swarms/instance-id";
import { stageTitle } from "@/lib/swarms/stages";
import { plural } from "@/lib/core/text";
import { stillToRun } from "../instances";
import { rowOf, type Stage } from "../run-row";
import { runnerOf } from "../runners";
import { fromJson, toJson } from "../snapshot";
import type { RunState } from "./locked-run";

/** What agents get of a stage's threads and its items': the open ones, and every answer to a question that was handed over. */
export async function threadNotes(
  { runId, id, flow }: Stage,
  earlierRuns: string[] = [],
): Promise<{ notes: GateNote[]; open: number }> {
  const found = await db().thread.findMany({
    where: {
      runId: { in: [...earlierRuns, runId] },
      stage: flow.each ? { startsWith: id } : id,
      OR: [{ resolvedBy: null }, { question: { not: null } }],
    },
    include: { comments: { orderBy: { id: "asc" } } },
    orderBy: { id: "asc" },
  });
  const threads = found.filter(({ stage }) => stage === id || holderId(stage ?? "") === id);
  return {
    open: threads.filter(({ question }) => question === null).length,
    notes: threads.flatMap(({ quote, question, comments }) =>
      comments
        .filter(({ isHandover }) => !isHandover)
        .map((comment) => ({
          author: comment.authorName,
          quote: question ?? quote ?? undefined,
          text: wordsOf(comment),
        })),
    ),
  };
}

/** The end of the sentence that announces a decision. */
export const withOpenThreads = ({ open }: { open: number }) =>
  open ? `, with ${plural(open, "open thread")}` : "";

const wordsOf = ({ body, suggestion }: Comment) =>
  paragraphs(
    body,
    suggestion === "" ? "Suggestion: delete this." : suggestion && `Suggested wording: ${suggestion}`,
  );

const keyOf = ({ author, quote, text }: GateNote) => JSON.stringify([author, quote, text]);

/** Adds to what the stage's file will hold under "User Direction", and returns all of that, each thing once. */
export async function keepNotes(stage: Stage, said: GateNote[]): Promise<GateNote[]> {
  const kept = await db().runStage.findFirstOrThrow({ where: rowOf(stage), select: { notes: true } });
  const all = [...fromJson<GateNote[]>(kept.notes), ...said];
  const notes = [...new Map(all.map((note) => [keyOf(note), note])).values()];
  if (said.length) await db().runStage.updateMany({ where: rowOf(stage), data: { notes: toJson(notes) } });
  return notes;
}

/** Whether a stage still to run takes words only from certain people, so that one of them must pass comments on. */
export const restrictsWords = ({ row }: RunState) =>
  stillToRun(row.stages).some(({ model }) => runnerOf(model).admitWords);

/** The comments that `file` lacks: those made since the stage passed, here or in a run that it was carried from. */
export async function notesMissingFrom(run: RunState, stage: Stage, file: string): Promise<GateNote[]> {
  const { carried } = await run.snapshot();
  const { notes } = await threadNotes(
    stage,
    carried.find((one) => one.stage === definitionId(stage.id))?.earlierRuns,
  );
  return notes.filter((note) => !file.includes(`${notesText([note])}\n`));
}

/** The notes that the files of a stage's inputs lack, each marked with the input that it is about. */
export async function lateNotes(run: RunState, inputs: { id: string; file: string | null }[]) {
  if (!inputs.length || restrictsWords(run)) return [];
  const earlierRuns = (await run.snapshot()).carried.flatMap((one) => one.earlierRuns ?? []);
  const discussed = await db().thread.findMany({
    where: { runId: { in: [...earlierRuns, run.row.id] } },
    select: { stage: true },
  });
  const late: GateNote[] = [];
  for (const { id, file } of inputs.filter(({ id }) =>
    discussed.some(({ stage }) => holderId(stage ?? "") === id),
  ))
    for (const note of await notesMissingFrom(run, run.stage(id), file ?? ""))
      late.push({ ...note, author: `${note.author} (about ${stageTitle(id)})` });
  return late;
}
