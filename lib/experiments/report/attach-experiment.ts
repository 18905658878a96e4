import { posix } from "node:path";
import type { UseCase } from "@/lib/core/api/operation";
import { changeTask } from "@/lib/research/hypotheses/change-task";
import { writeVerdict } from "@/lib/research/hypotheses/edit-hypotheses";
import { folderOf } from "@/lib/projects/tasks/new-task-files";
import { labelOf } from "@/lib/tfw/edit/hypotheses";
import { plain } from "@/lib/tfw/markdown/inline";
import type * as contracts from "../contracts";
import { changeExperiment, requireEnded } from "../experiment-row";
import { assertNotJudging, endJudging } from "../judging/blindness";
import { buildReport } from "./build-report";
import { loadPairs } from "./load-pairs";
import { reportFileOf } from "./report-file";
import { resultIn, toMarkdown } from "./to-markdown";

/** The report becomes a file of the task, so the evidence outlives the board. The hypothesis's latest verdict links to it. */
export const attachExperiment: UseCase<typeof contracts.attachExperiment> = (context, { status, ...input }) =>
  changeExperiment(context.project.id, input.experiment, async () => {
    const experiment = await requireEnded(context.project.id, input.experiment);
    await assertNotJudging(context.actor, experiment);
    await endJudging(experiment);
    const markdown = toMarkdown(
      context.project,
      experiment,
      buildReport(experiment, await loadPairs(experiment)),
    );
    const file = reportFileOf(experiment);

    return changeTask(context, input, async (draft) => {
      const hypothesis = draft.hypothesis(input.hypothesis);
      const path = `${folderOf(draft.task)}/${file}`;
      let earlier = "";
      await draft.edit(path, (text) => {
        earlier = text;
        return markdown;
      });

      const verdict = hypothesis.verdicts.at(-1);
      const { iteration = null, label = labelOf("open"), evidence = "" } = verdict ?? {};
      const extended = withResult(evidence, file, plain(resultIn(markdown)), plain(resultIn(earlier)));
      if (status || extended !== evidence)
        await writeVerdict(draft, hypothesis, iteration, {
          label: status ? labelOf(status) : withoutEvidence(label, evidence),
          evidence: extended,
          keepsStatus: !status,
        });
      const verdictPath = verdict?.path ?? draft.hlPath;
      await draft.edit(verdictPath, (text) =>
        linkTo(text, file, posix.relative(posix.dirname(verdictPath), path)),
      );

      const summary = `attached the experiment ${experiment.name} to ${hypothesis.id} of ${draft.task.key}`;
      return { type: "hypothesis.evidence_added", summary, hypothesis: hypothesis.id, path };
    });
  });

/** In a table without a column for evidence, the label ends with it. */
const withoutEvidence = (label: string, evidence: string) =>
  evidence && label.endsWith(evidence)
    ? label.slice(0, -evidence.length).replace(/[\s:—–-]+$/, "") || label
    : label;

/** Adds the result to a verdict's evidence. One that has changed, as after a resume, replaces the earlier one. */
function withResult(evidence: string, file: string, result: string, earlierResult: string): string {
  const referenceTo = (words: string) => `Experiment (${file}): ${words}`;
  if (!evidence.includes(file)) return [evidence, referenceTo(result)].filter(Boolean).join(" — ");
  return earlierResult ? evidence.replace(referenceTo(earlierResult), () => referenceTo(result)) : evidence;
}

/** A verdict's evidence is written as plain words, so the file's name is made a link afterwards. */
function linkTo(text: string, file: string, address: string): string {
  const link = `Experiment ([${file}](${address.split("/").map(encodeURIComponent).join("/")}))`;
  return text.replaceAll(`Experiment (${file})`, link).replaceAll(`Experiment (\`${file}\`)`, link);
}
