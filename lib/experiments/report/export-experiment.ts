import type { UseCase } from "@/lib/core/api/operation";
import { AppError } from "@/lib/core/errors";
import type * as contracts from "../contracts";
import { requireEnded } from "../experiment-row";
import { assertNotJudging } from "../judging/blindness";
import { countToJudge } from "../judging/vote";
import { buildReport } from "./build-report";
import { loadPairs } from "./load-pairs";
import { fileStemOf } from "./report-file";
import { toCsv } from "./to-csv";
import { toMarkdown } from "./to-markdown";

export const exportExperiment: UseCase<typeof contracts.exportExperiment> = async (
  { actor, project },
  input,
) => {
  const experiment = await requireEnded(project.id, input.experiment);
  await assertNotJudging(actor, experiment);
  if (input.format === "csv" && (await countToJudge(actor, experiment)))
    throw new AppError(
      "forbidden",
      "A pair's measures can tell which arm made which output. Vote on every pair, or reveal the arms, first.",
    );
  const pairs = await loadPairs(experiment);
  const stem = fileStemOf(experiment);
  return input.format === "csv"
    ? { name: `${stem}.csv`, type: "text/csv; charset=utf-8", body: toCsv(experiment, pairs) }
    : {
        name: `${stem}.md`,
        type: "text/markdown; charset=utf-8",
        body: toMarkdown(project, experiment, buildReport(experiment, pairs)),
      };
};
