import { db } from "@/lib/db/client";
import type { Comment } from "@/lib/db/generated/client";
import { paragraphs } from "@/lib/swarms/compose/markdown";
import type { GateNote } from "@/lib/swarms/compose/types";
import { stageTitle } from "@/lib/swarms/stages";
import { plural } from "@/lib/text";
import { rowOf, type Stage } from "../run-row";
import { runnerOf } from "../runners";
import { fromJson, toJson } from "../snapshot";
import type { LockedRun } from "./locked-run";

/** What agents get of a stage's threads: the open ones, and every answer to a question that was handed over. */
export async function threadNotes({ runId, id }: Stage): Promise<{ notes: GateNote[]; open: number }> {
  const threads = await db().thread.findMany({
    where: { runId, stage: id, OR: [{ resolvedBy: null }, { question: { not: null } }] },
    include: { comments: { orderBy: { id: "asc" } } },
    orderBy: { id: "asc" },
  });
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

async function keptNotes(stage: Stage): Promise<GateNote[]> {
  const { notes } = await db().runStage.findFirstOrThrow({ where: rowOf(stage), select: { notes: true } });
  return fromJson<GateNote[]>(notes);
}

/** Adds to what the stage's file will hold under "User Direction", and returns all of that, each thing once. */
export async function keepNotes(stage: Stage, said: GateNote[]): Promise<GateNote[]> {
  const all = [...(await keptNotes(stage)), ...said];
  const notes = [...new Map(all.map((note) => [keyOf(note), note])).values()];
  if (said.length) await db().runStage.updateMany({ where: rowOf(stage), data: { notes: toJson(notes) } });
  return notes;
}

/** Whether a stage still to run takes words only from certain people, so that one of them must pass comments on. */
export const restrictsWords = ({ row }: LockedRun) =>
  row.stages.some(({ model, status }) => status !== "done" && runnerOf(model).admitWords);

/** Comments and answers that came after these stages had passed, and so are not in their files. */
export async function lateNotes(run: LockedRun, stageIds: string[]): Promise<GateNote[]> {
  if (!stageIds.length || restrictsWords(run)) return [];
  const discussed = await db().thread.findMany({ where: { runId: run.row.id }, select: { stage: true } });
  const late: GateNote[] = [];
  for (const id of stageIds.filter((id) => discussed.some(({ stage }) => stage === id))) {
    const stage = run.stage(id);
    const inFile = new Set((await keptNotes(stage)).map(keyOf));
    const { notes } = await threadNotes(stage);
    for (const note of notes.filter((one) => !inFile.has(keyOf(one))))
      late.push({ ...note, author: `${note.author} (about ${stageTitle(id)})` });
  }
  return late;
}
