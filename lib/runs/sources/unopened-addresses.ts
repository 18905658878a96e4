import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { addressesIn, webAddress, wholeAddresses } from "@/lib/sources/address";
import { withoutSecrets } from "@/lib/sources/store/hide-secrets";
import { withoutCodeBlocks } from "@/lib/tfw/evidence/without-code";
import type { RunRow } from "../run-row";
import { GivenAddresses } from "../tools/web/given-addresses";
import { listSourcesFor } from "./sources-of-run";

/** Asking who wrote an address takes several reads, so the search ends once this many are unknown. */
const MOST_NAMED = 10;
const CODE_SPAN = /`[^`\n]*`/g;
/** How an MCP server's or a coding agent's tool is told which page to open. */
const ASKS_FOR_PAGE = /"ur[li]s?":/i;

export interface UnopenedAddresses {
  /** No tool came up with these, and nobody gave them. */
  unknown: string[];
  /** These were given, linked or found by a search, but their pages were not read. */
  unread: string[];
}

/**
 * The addresses in an output whose pages no tool opened. Those that also stand in `exempt` are left out: they are a
 * person's or a source's words.
 */
export async function unopenedAddresses(
  run: RunRow,
  output: string,
  exempt: string[],
): Promise<UnopenedAddresses> {
  const text = withoutCodeBlocks(output);
  const written = wholeAddresses(text).filter((one) => !exempt.includes(webAddress(one) ?? ""));
  const found: UnopenedAddresses = { unknown: [], unread: [] };
  if (!written.length) return found;

  const calls = await callsMentioning(run, written);
  const opened = new Set([
    ...calls.flatMap(({ input }) => (ASKS_FOR_PAGE.test(input) ? addressesIn(input) : [])),
    ...(await addressesOfSources(run)),
  ]);
  // A model may have written a web search's report. Its real results are given addresses.
  const seen = new Set(
    calls.flatMap(({ tool, output }) => (tool === "search_web" ? [] : addressesIn(output))),
  );
  const given = new GivenAddresses({ run, stage: "" });
  // A real address that is set as code, such as an endpoint, is talked about and not cited.
  const inProse = new Set(addressesIn(text.replace(CODE_SPAN, " ")));
  for (const address of new Set(written.flatMap((one) => webAddress(one) ?? []))) {
    if (opened.has(address) || opened.has(withoutSecrets(address))) continue;
    if (!seen.has(address) && !(await given.has(address))) found.unknown.push(address);
    else if (inProse.has(address) && found.unread.length < MOST_NAMED) found.unread.push(address);
    if (found.unknown.length === MOST_NAMED) break;
  }
  return found;
}

async function addressesOfSources(run: RunRow): Promise<string[]> {
  const pages = await db().fetchedPage.findMany({ where: { runId: run.id }, select: { addresses: true } });
  const sources = await listSourcesFor(run);
  return [
    ...pages.flatMap(({ addresses }) => addresses),
    ...sources.flatMap(({ details }) => webAddress(details.url ?? "") ?? []),
  ];
}

/** The run's tool calls that succeeded, and have one of the addresses in their input or their result. */
function callsMentioning({ id, forkOf }: RunRow, written: string[]) {
  const patterns = written.map((text) => `%${text.replace(/#.*/, "").replace(/[\\%_]/g, "\\$&")}%`);
  return query<{ tool: string; input: string; output: string }>`
    SELECT * FROM (
      SELECT max(data ->> 'tool') AS tool, max(data ->> 'input') AS input, max(data ->> 'output') AS output
      FROM "RunEvent"
      WHERE "runId" IN (${id}, ${forkOf ?? id}) AND data ->> 'type' IN ('tool.called', 'tool.returned')
      GROUP BY "runId", data ->> 'stage', data ->> 'attempt', data ->> 'call'
      HAVING bool_and(data ->> 'failed' = 'false')
    ) call WHERE (input || output) LIKE ANY(${patterns}::text[])`;
}
