import { readDocuments } from "@/lib/projects/documents/read-documents";
import type { LoadedTask } from "@/lib/projects/tasks/load-task";
import { findingsNamedBy, textOfFinding, type Finding } from "@/lib/tfw/evidence/findings";
import type { Verdict } from "@/lib/tfw/types";

export const describeFinding = ({ id, iteration, text, path, line }: Finding) => ({
  id,
  iteration,
  title: text,
  path,
  line,
});

/** The findings that a task's verdicts name, each once and with its whole Markdown. With none, no statement is run. */
export async function readNamedFindings(
  task: LoadedTask,
  verdicts: Verdict[] = task.hypotheses.flatMap((hypothesis) => hypothesis.verdicts),
) {
  const named = verdicts.flatMap((verdict) => findingsNamedBy(task, verdict));
  const findings = [...new Map(named.map((each) => [`${each.path}:${each.line}`, each])).values()];
  const documents = await readDocuments(task.projectId, [...new Set(findings.map(({ path }) => path))]);
  return findings.map((finding) => ({
    ...describeFinding(finding),
    text: textOfFinding(documents.find(({ path }) => path === finding.path)?.text ?? "", finding),
  }));
}
