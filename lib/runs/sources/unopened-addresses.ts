import { db } from "@/lib/core/db/client";
import { addressesIn, webAddress, wholeAddresses } from "@/lib/sources/address";
import { withoutCodeBlocks } from "@/lib/tfw/evidence/without-code";
import type { RunRow } from "../run-row";
import { GivenAddresses } from "../tools/web/given-addresses";

/** Asking who wrote an address takes several reads, so the search ends once this many are unknown. */
const MOST_NAMED = 10;

/** The addresses in an output that no tool came up with and nobody gave. A person who edits `before` gives those that they add. */
export async function unopenedAddresses(run: RunRow, output: string, before?: string): Promise<string[]> {
  const kept = before === undefined ? undefined : new Set(addressesIn(before));
  const written = wholeAddresses(withoutCodeBlocks(output)).filter(
    (text) => kept?.has(webAddress(text) ?? "") ?? true,
  );
  if (!written.length) return [];

  const fromTools = await addressesFromTools(run, written);
  const given = new GivenAddresses({ projectId: run.projectId, runId: run.id, stage: "" });
  const unopened: string[] = [];
  for (const address of new Set(written.flatMap((text) => webAddress(text) ?? []))) {
    if (!fromTools.has(address) && !(await given.has(address))) unopened.push(address);
    if (unopened.length === MOST_NAMED) break;
  }
  return unopened;
}

/** A web search's report is left out, since a model may have written it. Its real results are given addresses. */
async function addressesFromTools({ id, forkOf }: RunRow, written: string[]): Promise<Set<string>> {
  const patterns = written.map((text) => `%${text.replace(/#.*/, "").replace(/[\\%_]/g, "\\$&")}%`);
  const results = await db().$queryRaw<{ output: string }[]>`
    SELECT result.data ->> 'output' AS output FROM "RunEvent" result
    WHERE "runId" IN (${id}, ${forkOf ?? id}) AND data @> '{"type": "tool.returned", "failed": false}'
      AND data ->> 'output' LIKE ANY(${patterns}::text[])
      AND NOT EXISTS (
        SELECT FROM "RunEvent" call WHERE call."runId" = result."runId"
          AND call.data @> ((result.data - '{type, at, output, failed}'::text[]) || '{"tool": "search_web"}'::jsonb))`;
  return new Set(results.flatMap(({ output }) => addressesIn(output)));
}
