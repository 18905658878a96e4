import type { StageRequest } from "./types";

/**
 * How an agent is told to cite. A bundle's coordinator passes on the same words. `Sn` is no source's id, so these
 * are never read as citations, wherever they are copied.
 */
export const CITING_RULES = {
  cite: 'Cite a source as [Sn: "its exact words"], Sn being its id, such as S1. Copy the words unchanged and untranslated, and put … where you leave some out. A program looks each quotation up. Cite only sources that you were told of and words that you have seen.',
  noEvidence:
    "Where nothing backs a claim, write “no evidence”. Never invent a source, a quotation, an address or a date.",
  disputed: "Where you use a disputed source, say that it is disputed and why, and look for another.",
};

/** Whether the agent can search and read the sources for itself. Any of a stage's tools brings those two with it. */
export const readsSources = ({ stage, settings, lacksBoardTools }: StageRequest) =>
  !lacksBoardTools && stage.tools.length > 0 && settings.limits.steps > 1;

/** The assignment's rules on evidence. */
export function citingRules(request: StageRequest) {
  const { stage, sources = [], otherSources = [] } = request;
  const all = [...sources, ...otherSources];
  const fetches = stage.tools.includes("web-fetch") && readsSources(request);
  return [
    sources.length > 0 &&
      (readsSources(request)
        ? "Look for evidence in the sources with search_sources, and read a page of one with read_source."
        : "Of the sources you have only the passages above. Say so where you would need more."),
    fetches && "A page that you open with fetch_page becomes a source, and the tool gives you its id.",
    all.length > 0 || fetches ? CITING_RULES.cite : "There is no source to cite, so write no citation.",
    "Name anything else that you read by its path or address, and mark what comes from memory.",
    all.some(({ details }) => details.disputed) && CITING_RULES.disputed,
    CITING_RULES.noEvidence,
  ];
}
