import type { Snapshot } from "@/lib/runs/snapshot";
import { missingSections } from "@/lib/swarms/read-output";
import { writesResult } from "@/lib/swarms/kinds";
import { resolveStages, stageOrder } from "@/lib/swarms/stages";
import { awaitsAnswer } from "@/lib/tfw/current-status";
import { readDocument } from "@/lib/tfw/read-document";
import { plantedFlawsOf } from "../planted";
import { measureRecall } from "../planted/recall";
import { sum } from "../statistics/sum";

const share = (part: number, whole: number) => (whole ? part / whole : null);

/** The output that is judged, and what can be said of a run without a judge. A file that is missing scores nothing. */
export function measureOutputs({ swarm, material }: Snapshot, files: Map<string, string | null>) {
  const stages = stageOrder(resolveStages(swarm));
  const result = stages.find((stage) => writesResult(swarm, stage)) ?? stages.at(-1);
  const output = files.get(result?.id ?? "") ?? "";
  const required = sum(stages.map(({ sections }) => sections.length));
  const missing = sum(stages.map((stage) => missingSections(stage, files.get(stage.id) ?? "").length));
  const rows = readDocument("RES.md", output, "res").hypotheses ?? [];
  const addressed = material.hypotheses.filter(({ id }) =>
    rows.some((row) => row.id === id && row.verdict && !awaitsAnswer(row.verdict)),
  );
  return {
    output,
    sections: share(required - missing, required),
    hypotheses: share(addressed.length, material.hypotheses.length),
    recall: measureRecall(output, plantedFlawsOf(material.hl?.text ?? "")).recall,
  };
}
