import { tool, type ToolSet } from "ai";
import { z } from "zod";
import { assertWritten, type ModelReply, type ModelRequest } from "@/lib/models/call/call-model";
import { sdkOf } from "@/lib/models/call/sdk";
import type { Model } from "@/lib/models/call/types";
import type { Allowance } from "../allowance";
import { excerpt } from "../excerpt";
import { addressesIn } from "@/lib/sources/address";
import { allowedHosts } from "@/lib/sources/allowed-hosts";
import type { GivenAddresses } from "./given-addresses";
import { withLastingSources } from "./search-sources";

const BRIEF =
  "Search the web once for what the user asks. Report what the best sources say, with their dates and exact figures. Add nothing from memory.";

/** The provider counts the pages that it finds as input, so that much is reserved for a search. */
const TOKENS_OF_A_SEARCH = 10_000;

export interface Searcher {
  model: Model;
  allowance: Allowance;
  signal: AbortSignal;
  /** Makes a model call of about `input` tokens at the stage's expense. */
  ask(request: ModelRequest, input: number): Promise<ModelReply>;
}

/**
 * The provider's own search, where it has one. Each search is a call of its own: that is how the limit holds
 * on every provider, and some refuse their search tool beside other tools.
 */
export function webSearchTool(
  { model, allowance, signal, ask }: Searcher,
  addresses: GivenAddresses,
): ToolSet {
  const { search } = sdkOf(model);
  if (!search || !allowance.limits.searches) return {};
  return {
    search_web: tool({
      description: `Search the web. You may do so ${allowance.limits.searches} times in all.`,
      inputSchema: z.object({ query: z.string().min(1).max(1000) }),
      execute: ({ query }) =>
        allowance.search(async () => {
          const messages = [{ role: "user" as const, content: query }];
          const reply = await ask({ model, system: BRIEF, tools: search, messages }, TOKENS_OF_A_SEARCH);
          assertWritten(reply, model);
          const guard = { allowedHosts: await allowedHosts(), signal };
          const found = await withLastingSources(reply, model.connection, guard);
          // Only the sources are the search engine's. A model wrote the text, and the query that a source may echo.
          const echoed = addressesIn(query);
          await addresses.found(found.addresses.filter((address) => !echoed.includes(address)));
          return excerpt(found.report);
        }),
    }),
  };
}

/** Why a stage that asks for web search gets none, if that is so. */
export const missingSearch = ({ model, allowance }: Searcher): string[] =>
  allowance.limits.searches && !sdkOf(model).search
    ? [`The stage ran without web search, which ${model.connection.id} does not offer for ${model.name}.`]
    : [];
