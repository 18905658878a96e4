import type { UseCase } from "@/lib/api/operation";
import { changeTask } from "@/lib/hypotheses/change-task";
import { writeVerdict } from "@/lib/hypotheses/edit-hypotheses";
import { folderOf } from "@/lib/tasks/new-task-files";
import { labelOf } from "@/lib/tfw/edit/hypotheses";
import type * as contracts from "../contracts";
import { requireEnded } from "../experiment-row";
import { buildReport } from "./build-report";
import { fileStemOf } from "./export-experiment";
import { loadPairs } from "./load-pairs";
import { toMarkdown } from "./to-markdown";

/** The report becomes a file of the task, so the evidence outlives the board. The hypothesis's latest verdict cites it. */
export const attachExperiment: UseCase<typeof contracts.attachExperiment> = async (
  context,
  { status, ...input },
) => {
  const experiment = await requireEnded(context.project.id, input.experiment);
  const report = buildReport(experiment, await loadPairs(experiment));
  const file = `evidence/${fileStemOf(experiment)}.md`;
  return changeTask(context, input, async (draft) => {
    const hypothesis = draft.hypothesis(input.hypothesis);
    const path = `${folderOf(draft.task)}/${file}`;
    await draft.edit(path, () => toMarkdown(experiment, report));

    const { iteration = null, label = labelOf("open"), evidence = "" } = hypothesis.verdicts.at(-1) ?? {};
    const citation = `Experiment (\`${file}\`): ${report.contrasts.map(({ sentence }) => sentence).join(" ")}`;
    const cited = evidence.includes(file);
    if (status || !cited)
      await writeVerdict(draft, hypothesis, iteration, {
        label: status ? labelOf(status) : label,
        evidence: cited ? evidence : [evidence, citation].filter(Boolean).join(" — "),
      });
    const summary = `attached the experiment ${experiment.name} to ${hypothesis.id} of ${draft.task.key}`;
    return { type: "hypothesis.evidence_added", summary, hypothesis: hypothesis.id, path };
  });
};
