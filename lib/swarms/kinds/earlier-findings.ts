import { recordsAbout } from "@/lib/tfw/references";
import type { EarlierFinding, TaskMaterial } from "../compose/types";
import type { Workplace } from "./kind";

/** The findings that the verdicts before an iteration name: first those for the hypotheses in focus, the latest first. */
export async function earlierFindings(
  { task, read }: Workplace,
  inFocus: TaskMaterial["hypotheses"],
  before = Infinity,
): Promise<EarlierFinding[]> {
  const earlier = { ...task, iterations: task.iterations.filter(({ number }) => number < before) };
  const named = task.hypotheses.flatMap((hypothesis) => {
    const verdicts = hypothesis.verdicts.filter(({ iteration }) => iteration !== null && iteration < before);
    return recordsAbout(earlier, { ...hypothesis, verdicts })
      .referenced.filter(({ record }) => record.kind === "finding")
      .map((finding) => ({ ...finding, hypothesis: hypothesis.id }));
  });
  const files = await read(named.map(({ record }) => record.path));
  const lines = new Map(files.map(({ path, text }) => [path, text.split(/\r\n?|\n/)]));
  const findings = new Map<object, EarlierFinding>();
  for (const { record, iteration, hypothesis } of named) {
    const text =
      lines
        .get(record.path)
        ?.slice(record.line - 1, record.lastLine)
        .join("\n")
        .trim() ?? record.text;
    const hypotheses = [...(findings.get(record)?.hypotheses ?? []), hypothesis];
    findings.set(record, { id: record.id, iteration, hypotheses, text });
  }
  const isInFocus = ({ hypotheses }: EarlierFinding) =>
    Number(inFocus.some(({ id }) => hypotheses.includes(id)));
  return [...findings.values()].sort((a, b) => isInFocus(b) - isInFocus(a) || b.iteration - a.iteration);
}
