import { query } from "@/lib/core/db/sql";
import type { Headline } from "@/lib/projects/tasks/contracts";
import { today } from "@/lib/core/text";
import type { AcceptedFact, DecisionFact, TaskModel } from "@/lib/tfw/types";
import { RELATED, relatedness, subjectOf } from "./relatedness";
import { offload } from "@/lib/projects/thread";

const MOST_MEMORIES = 8;
const LONGEST_TEXT = 1000;

/** Something that people settled in the project. */
export interface Memory {
  kind: "decision" | "fact";
  task: { key: string; title: string };
  path: string;
  /** The decision's or the fact's own. Of a long one, only the start. */
  words: string;
  by: string | null;
  date: string | null;
  /** For a decision: when to look at it again, and why that time has come. */
  revisit?: string | null;
  dueBecause?: string;
}

interface Row {
  path: string;
  key: string;
  title: string;
  headline: Headline | null;
  decision: DecisionFact | null;
  accepted: AcceptedFact[] | null;
}

/** The project's decisions and accepted facts that are related to a task's question, the closest first. One statement. */
export async function recall(projectId: string, task: Pick<TaskModel, "key" | "title">, hl = "") {
  // Earlier releases let a run write files of these names.
  const rows = await query<Row>`
    SELECT path, key, title, headline, facts -> 'decision' AS decision, facts -> 'accepted' AS accepted
    FROM "Document" document JOIN "Task" task ON task.id = "taskId" JOIN "Revision" ON "Revision".id = "revisionId"
    WHERE document."projectId" = ${projectId} AND kind IN ('decision', 'accepted') AND "deletedAt" IS NULL
      AND origin <> 'run' AND (kind = 'accepted' OR key <> ${task.key})
    ORDER BY "sortKey" DESC, path`;
  if (!rows.length) return [];

  const { question, options } = await offload(hl.length).readFraming(hl);
  const asked = [task.title, question, [task.title, question, ...options].join(" ")].map(subjectOf);
  const scoreOf = (texts: string[]) =>
    Math.max(...texts.map(subjectOf).flatMap((subject) => asked.map((one) => relatedness(one, subject))));
  return rows
    .flatMap((row) => [...decisionIn(row), ...factsIn(row)])
    .map(({ about, ...memory }) => ({ memory, score: scoreOf(about) }))
    .filter(({ score }) => score >= RELATED)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_MEMORIES)
    .map(({ memory }): Memory => ({ ...memory, words: shortened(memory.words) }));
}

/** `about` are the texts that may match the question. A long one dilutes a match, so there are short ones too. */
type Candidate = Memory & { about: string[] };

function decisionIn({ path, key, title, headline, decision }: Row): Candidate[] {
  // Of two such files in one task, the headline tells which counts.
  if (!decision || headline?.text !== decision.summary) return [];
  const { text: words, summary, by, date, revisit, revisitOn } = decision;
  const reasons = [
    revisitOn && revisitOn <= today() && `its date, ${revisitOn}, has come`,
    headline.inDoubt && "a verdict under it has changed or lost its evidence",
  ];
  const dueBecause = reasons.filter(Boolean).join(", and ") || undefined;
  const about = [title, `${title} ${summary}`, `${title} ${words}`];
  return [{ kind: "decision", task: { key, title }, path, words, by, date, revisit, dueBecause, about }];
}

const factsIn = ({ path, key, title, accepted }: Row) =>
  (accepted ?? []).map(({ text: words, by, date }): Candidate => {
    const about = [words, `${title} ${words}`];
    return { kind: "fact", task: { key, title }, path, words, by, date, about };
  });

const shortened = (words: string) =>
  words.length > LONGEST_TEXT
    ? `${words.slice(0, LONGEST_TEXT).replace(/\p{Cs}$/u, "")}… (the rest is in the file)`
    : words;
