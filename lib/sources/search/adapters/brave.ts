import { z } from "zod";
import { parseHtml } from "../../extract/html/parse-html";
import { limitsDates } from "../scope";
import { onSites, RESULTS, today, type Adapter } from "./adapter";

const text = z.string().nullish();

const result = z.object({ url: z.string(), title: text, description: text, page_age: text });

/** `web` is missing when nothing was found. */
const answer = z.object({ type: z.literal("search"), web: z.object({ results: z.array(result) }).nullish() });

const fits = (query: string) => query.length <= 400 && query.split(/\s+/).length <= 50;

const plain = (html?: string | null) => parseHtml(html ?? "").document.body.textContent ?? "";

/** https://api-dashboard.search.brave.com/app/documentation/web-search */
export const brave: Adapter = {
  // Its smallest plan allows one request a second.
  gapMs: 1100,
  request: (query, scope, apiKey = "") => ({
    path: "/res/v1/web/search",
    query: {
      q: fits(onSites(query, scope)) ? onSites(query, scope) : query,
      count: `${RESULTS}`,
      result_filter: "web",
      text_decorations: "false",
      freshness: limitsDates(scope) ? `${scope.from ?? "1970-01-01"}to${scope.to ?? today()}` : undefined,
    },
    headers: { accept: "application/json", "x-subscription-token": apiKey },
  }),
  read: (body) =>
    (answer.parse(JSON.parse(body)).web?.results ?? []).map(({ url, title, description, page_age }) => ({
      url,
      title: plain(title),
      snippet: plain(description),
      date: page_age,
    })),
  explain(_, body) {
    if (body.includes("SUBSCRIPTION_TOKEN_INVALID")) return "it refuses the key.";
    if (body.includes("OPTION_NOT_IN_PLAN")) return "the key's plan has no web search.";
  },
};
