import { tool, zodSchema, type ToolSet } from "ai";
import { z } from "zod";
import { hasOwnSearch } from "@/lib/models/call/own-search";
import { SearchBlocked } from "@/lib/sources/search/blocked";
import { SUBJECTS, type Subject } from "@/lib/sources/search/kinds";
import { isLimited } from "@/lib/sources/search/scope";
import { findServices, type Service } from "@/lib/sources/search/services";
import type { GivenAddresses } from "./given-addresses";
import type { ScopeRules } from "./scope-rules";
import { searchAtProvider, type ProviderStage } from "./search-at-provider";
import { datesIn, echoes, resultsText, resultsWithin } from "./search-results";
import type { Allowance } from "../allowance";

const INPUT = zodSchema(z.object({ query: z.string().trim().min(1).max(400) }));

const DESCRIPTIONS: Record<Subject, string> = {
  web: "Search the web.",
  papers: "Search scholarly papers, with a few keywords.",
};

export interface Searcher extends ProviderStage {
  allowance: Allowance;
  /** What the stage was told that it can search, if that was known when the run started. */
  searches?: Subject[];
}

/** What the agent gets from one search, and the addresses that the search engine named. */
export interface Found {
  report: string;
  addresses: string[];
}

/** `search_web` and `search_papers`, as far as the stage can have them, and what it lacks without having been told. */
export async function searchTools(stage: Searcher, addresses: GivenAddresses, rules: ScopeRules) {
  const { model, allowance, searches, signal } = stage;
  const wanted = allowance.limits.searches ? (searches ?? SUBJECTS) : [];
  const services = wanted.length ? await findServices() : [];

  function searchOf(subject: Subject): ((query: string) => Promise<Found>) | undefined {
    const service = services.find((candidate) => candidate.subject === subject);
    if (service) return (query) => searchAtService(service, query, rules, signal);
    // A provider's search comes back as a model's report, from which no result can be taken out again.
    if (subject === "web" && hasOwnSearch(model) && !isLimited(rules.scope))
      return (query) => searchAtProvider(stage, query);
  }

  const tools: ToolSet = {};
  const problems: string[] = [];
  for (const subject of wanted) {
    const search = searchOf(subject);
    if (!search && (searches || subject === "web")) problems.push(missing(subject, stage));
    if (!search) continue;
    tools[`search_${subject}`] = tool({
      description: `${DESCRIPTIONS[subject]} You may make ${allowance.limits.searches} searches in all. A result is no source: fetch its page before you quote it.`,
      inputSchema: INPUT,
      async execute({ query }) {
        const found = await allowance.search(() => search(query)).catch(explainBlocked);
        await addresses.found(found.addresses.filter((address) => !echoes(query, address)));
        noteDates(found.report, rules);
        return found.report;
      },
    });
  }
  return {
    tools,
    problems,
    recall: (name: string, output: string) => name in tools && noteDates(output, rules),
  };
}

async function searchAtService(service: Service, query: string, { scope }: ScopeRules, signal: AbortSignal) {
  const all = await (await import("@/lib/sources/search/search")).search(service, { query, scope, signal });
  const results = resultsWithin(all, scope);
  return {
    report: resultsText(results, all.length - results.length, scope),
    addresses: results.flatMap(({ url, pdf }) => (pdf ? [url, pdf] : url)),
  };
}

function noteDates(report: string, rules: ScopeRules): void {
  for (const { address, date } of datesIn(report)) rules.noteDate(address, date);
}

function explainBlocked(error: unknown): never {
  if (!(error instanceof SearchBlocked)) throw error;
  throw new SearchBlocked(
    `The search was blocked. ${error.message} This does not mean that there is nothing to find, so say that you could not search. It did not count against your limit.`,
  );
}

const missing = (subject: Subject, { model }: Searcher) =>
  subject === "web"
    ? `The stage ran without web search: no service is set up, and ${model.connection.id} has none that this run can use with ${model.name}.`
    : "The stage could not search papers, because an owner has removed that service.";
