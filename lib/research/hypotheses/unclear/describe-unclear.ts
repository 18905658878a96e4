import { hashOf } from "@/lib/projects/documents/hash";
import { readDocuments } from "@/lib/projects/documents/read-documents";
import type { LoadedTask } from "@/lib/projects/tasks/load-task";
import type { TaskReading } from "@/lib/tfw/guesses";
import { readOutline, type Outline } from "@/lib/tfw/markdown/outline";
import { ANSWERS, type UnclearItem } from "./contracts";

/** Whether an outcome is unclear only because a list of survivors leaves it out: its own file has no doubt. */
export const isLeftOut = ({ documents }: LoadedTask, { kind, id, path }: TaskReading) =>
  kind === "outcome" &&
  documents.some(
    (document) =>
      document.path === path && document.facts.configurations?.some((fact) => fact.id === id && fact.sure),
  );

/** What a person needs to see to settle these readings of a task. */
export async function describeUnclear(task: LoadedTask, readings: TaskReading[]): Promise<UnclearItem[]> {
  // The reader keeps a verdict's wording but not an outcome's, which is looked up in its file.
  const paths = readings.flatMap(({ kind, path }) => (kind === "outcome" ? path : []));
  const documents = paths.length ? await readDocuments(task.projectId, [...new Set(paths)]) : [];
  const outlines = new Map(documents.map(({ path, text }) => [path, readOutline(text)]));

  return readings.map((reading) => {
    const { kind, iteration, id, value, path, line } = reading;
    const said = {
      kind,
      iteration,
      id,
      guess: ANSWERS[kind].find((answer) => answer === value) ?? null,
      ...(reading.kind === "verdict"
        ? {
            subject: reading.hypothesis.statement,
            wording: reading.verdict.label,
            evidence: reading.verdict.evidence,
            heading: "",
          }
        : {
            subject: reading.configuration.choices.map((choice) => choice.value).join(" · "),
            evidence: "",
            ...wordsAt(isLeftOut(task, reading) ? undefined : outlines.get(path), line),
          }),
    };
    const version = hashOf(Buffer.from(JSON.stringify([task.key, said]))).slice(0, 16);
    return { ...said, task: { key: task.key, title: task.title }, path, line, version };
  });
}

function wordsAt(outline: Outline | undefined, line: number) {
  const block = outline?.blocks.findLast((each) => each.line <= line);
  if (!block) return { wording: "", heading: "" };
  const heading = block.section.heading?.text ?? "";
  if (block.type !== "table") return { wording: block.text, heading };
  const cells = block.rows.find((row) => row.line === line)?.cells ?? [];
  const named = cells.flatMap(({ text }, column) =>
    text ? [block.header[column]?.text, text].filter(Boolean).join(": ") : [],
  );
  return { wording: named.join(" · "), heading };
}
