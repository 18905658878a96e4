import { DOMParser } from "linkedom";
import { SearchBlocked } from "../blocked";
import { limitsDates, type WebScope } from "../scope";
import { RESULTS, today, type Adapter } from "./adapter";

/** A phrase in quotation marks, or a word. */
const TERM = /"[^"]*\p{L}[^"]*"|[\p{L}\p{N}]+(?:[.-][\p{L}\p{N}]+)*/gu;
/** Operators, and words that its index leaves out, so that asking for them would find nothing. */
const SKIPPED = /^(?:an?|and|andnot|are|as|at|by|for|in|is|not|of|on|or|the|to|with)$/i;

function expressionFor(query: string, scope: WebScope): string {
  const terms = (query.match(TERM) ?? []).filter((term) => !SKIPPED.test(term));
  const clauses = terms.map((term) => `all:${term}`);
  if (!clauses.length) throw new SearchBlocked("The query has no word that arXiv can search for.");
  const [from, to] = [scope.from ?? "1991-01-01", scope.to ?? today()].map((day) => day.replaceAll("-", ""));
  if (limitsDates(scope)) clauses.push(`submittedDate:[${from}0000 TO ${to}2359]`);
  return clauses.join(" AND ");
}

/** https://info.arxiv.org/help/api/user-manual.html */
export const arxiv: Adapter = {
  // Its terms ask for both, across all of a user's machines.
  gapMs: 3000,
  isOneAtATime: true,
  request: (query, scope) => ({
    path: "/api/query",
    query: { search_query: expressionFor(query, scope), max_results: `${RESULTS}`, sortBy: "relevance" },
  }),
  read(body) {
    // The parser forgives anything, and would take a feed that was cut off for one without entries.
    if (!/<\/feed>\s*$/.test(body)) throw new Error("This is no Atom feed.");
    const feed = new DOMParser().parseFromString(body, "text/xml") as unknown as Document;
    return [...feed.querySelectorAll("entry")].map((entry) => {
      const textOf = (selector: string) => entry.querySelector(selector)?.textContent?.trim() ?? "";
      if (textOf("id").includes("/api/errors")) throw new SearchBlocked(`reports: ${textOf("summary")}`);
      return {
        url: textOf("id"),
        pdf: entry.querySelector('link[title="pdf"]')?.getAttribute("href"),
        title: textOf("title"),
        snippet: textOf("summary"),
        date: textOf("published"),
        authors: [...entry.querySelectorAll("author > name")].map((name) => name.textContent).join(", "),
      };
    });
  },
};
