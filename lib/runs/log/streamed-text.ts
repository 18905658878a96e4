import { query } from "@/lib/core/db/sql";
import type { Attempt } from "@/lib/core/db/generated/client";

/** As much of an attempt's output as reached the log. */
export async function streamedText({
  runId,
  stageId,
  number,
}: Pick<Attempt, "runId" | "stageId" | "number">) {
  const piece = JSON.stringify({ type: "output", stage: stageId, attempt: number });
  const [row] = await query<{ text: string | null }>`
    SELECT string_agg(data ->> 'text', '' ORDER BY number) AS text
    FROM "RunEvent" WHERE "runId" = ${runId} AND data @> ${piece}::jsonb`;
  return row?.text ?? "";
}
