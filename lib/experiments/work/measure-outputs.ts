import { query } from "@/lib/core/db/sql";
import type { RunStage } from "@/lib/core/db/generated/client";
import { latestInstances } from "@/lib/runs/instances";
import { requireRun, withLatestAttempts } from "@/lib/runs/run-row";
import type { Snapshot } from "@/lib/runs/snapshot";
import { addCounts, type EvidenceCounts } from "@/lib/runs/sources/counts";
import { splitItems } from "@/lib/swarms/compose/joined-items";
import { missingSections } from "@/lib/swarms/read-output";
import { kindOf, writesResult } from "@/lib/swarms/kinds";
import { resolveStages, stageOrder, type ResolvedStage } from "@/lib/swarms/stages";
import { awaitsAnswer } from "@/lib/tfw/current-status";
import { readDocument } from "@/lib/tfw/read-document";
import { plantedFlawsOf } from "../planted";
import { measureRecall } from "../planted/recall";
import { sum } from "../statistics/sum";

const share = (part: number, whole: number) => (whole ? part / whole : null);

/** The output that is judged, and what can be said of a run without a judge. A file that is missing scores nothing. */
export function measureOutputs(
  { swarm, material }: Snapshot,
  instances: Pick<RunStage, "id" | "item" | "status" | "file">[],
) {
  const latest = latestInstances(instances);
  const fileOf = (id = "") => latest.get(id)?.file ?? "";
  const stages = stageOrder(resolveStages(swarm)).filter(({ id }) => latest.get(id)?.status !== "skipped");
  // A stage with outcomes, such as a referee, only passes judgement on the work before it.
  const last = stages.findLast(({ outcomes }) => !outcomes) ?? stages.at(-1);
  const result = stages.find((stage) => writesResult(swarm, stage)) ?? last;
  const output = fileOf(result?.id);
  // A stage counts the same however many items it has, and each of them must write its sections.
  const missingIn = (stage: ResolvedStage) => {
    const items = stage.each ? splitItems(fileOf(stage.id)).map((item) => item.output) : [];
    const replies = items.length ? items : [fileOf(stage.id)];
    return sum(replies.map((reply) => missingSections(stage, reply).length)) / replies.length;
  };
  const required = sum(stages.map(({ sections }) => sections.length));
  const missing = sum(stages.map(missingIn));
  const rows = readDocument("RES.md", output, "res").hypotheses ?? [];
  const addressed = material.hypotheses.filter(({ id }) =>
    rows.some((row) => row.id === id && row.verdict && !awaitsAnswer(row.verdict)),
  );
  return {
    output,
    sections: share(required - missing, required),
    hypotheses: kindOf(swarm).isIteration ? share(addressed.length, material.hypotheses.length) : null,
    recall: measureRecall(output, plantedFlawsOf(material.hl?.text ?? "")).recall,
  };
}

/** Over each stage's last output. A run that had sources and quoted nothing scores 0, and has no share. */
export async function measureQuotations(runId: string) {
  const { stages, has } = await requireRun(runId);
  const attempts = await query<{ evidence: EvidenceCounts | null }>`
    SELECT evidence FROM ${withLatestAttempts([...latestInstances(stages).values()])}`;
  const { quotationsFound: found = 0, quotations = 0 } =
    addCounts(attempts.map(({ evidence }) => evidence)) ?? {};
  return {
    quotesFound: quotations || has.sources || has.pages ? found : null,
    quoteShare: share(found, quotations),
  };
}
