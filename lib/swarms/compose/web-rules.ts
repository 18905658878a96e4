import { describeScope } from "@/lib/sources/search/scope";
import type { StageRequest } from "./types";

/** What a stage that asks for the web is told about it. */
export function webRules(request: StageRequest) {
  const { stage, settings } = request;
  const asksSearch = stage.tools.includes("web-search");
  return [
    asksSearch && searchRule(request),
    (asksSearch || stage.tools.includes("web-fetch")) &&
      settings.within &&
      `This run is limited to ${describeScope(settings.within)}. Your tools withhold the rest of the web, so do not take its absence for evidence.`,
  ];
}

function searchRule({ searches, settings: { limits } }: StageRequest): string {
  if (!searches)
    return `If you can search the web, do so at most ${limits.searches} times. Without a tool for it you cannot: then say so, and present nothing as found by a search.`;
  if (!searches.length)
    return "This stage has no web search. Say so where it limits what you found, and present nothing as found by a search.";
  const what = !searches.includes("web")
    ? "scholarly papers but not the web"
    : searches.includes("papers")
      ? "the web and scholarly papers"
      : "the web";
  return `You can search ${what}, at most ${limits.searches} times. A result's snippet is no source: quote only a page that you have fetched. If a search is blocked or its tool is missing, say so: that is not the same as finding nothing.`;
}
