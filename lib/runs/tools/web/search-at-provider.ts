import { assertWritten, type ModelReply, type ModelRequest } from "@/lib/models/call/call-model";
import { ModelError } from "@/lib/models/call/model-error";
import { sdkOf } from "@/lib/models/call/sdk";
import type { Model } from "@/lib/models/call/types";
import { SearchBlocked } from "@/lib/sources/search/blocked";
import { mustWait } from "../../machine/allot";
import { excerpt } from "../excerpt";
import { allowedHosts } from "@/lib/sources/allowed-hosts";
import { withLastingSources } from "./search-sources";

const BRIEF =
  "Search the web once for what the user asks. Report what the best sources say, with their dates and exact figures. Add nothing from memory.";

/** The provider counts the pages that it finds as input, so that much is reserved for a search. */
const TOKENS_OF_A_SEARCH = 10_000;

export interface ProviderStage {
  model: Model;
  signal: AbortSignal;
  /** Makes a model call of about `input` tokens at the stage's expense. */
  ask(request: ModelRequest, input: number): Promise<ModelReply>;
}

/**
 * The provider's own search. Each search is a call of its own: that is how the limit holds on every provider, and
 * some refuse their search tool beside other tools.
 */
export async function searchAtProvider({ model, signal, ask }: ProviderStage, query: string) {
  const messages = [{ role: "user" as const, content: query }];
  const request = { model, system: BRIEF, tools: sdkOf(model).search, messages };
  const reply = await ask(request, TOKENS_OF_A_SEARCH).catch((error: unknown) => {
    throw error instanceof ModelError && !mustWait(error) ? new SearchBlocked(error.message) : error;
  });
  assertWritten(reply, model);
  const guard = { allowedHosts: await allowedHosts(), signal };
  // Only the sources are the search engine's. A model wrote the text, so addresses in it are not given.
  const { report, addresses } = await withLastingSources(reply, model.connection, guard);
  return { report: excerpt(report), addresses };
}
