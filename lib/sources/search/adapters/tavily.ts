import { z } from "zod";
import { RESULTS, type Adapter } from "./adapter";

const text = z.string().nullish();

const answer = z.object({
  results: z.array(z.object({ url: z.string(), title: text, content: text, published_date: text })),
});

/** https://docs.tavily.com/documentation/api-reference/endpoint/search */
export const tavily: Adapter = {
  // A development key allows 100 requests a minute.
  gapMs: 600,
  request: (query, { sites, from, to }, apiKey) => ({
    path: "/search",
    headers: { authorization: `Bearer ${apiKey}` },
    json: {
      query,
      search_depth: "basic",
      max_results: RESULTS,
      include_published_date: true,
      include_domains: sites,
      start_date: from,
      end_date: to,
    },
  }),
  read: (body) =>
    answer.parse(JSON.parse(body)).results.map(({ url, title, content, published_date }) => ({
      url,
      title,
      snippet: content,
      date: published_date,
    })),
  explain: (status) => (status === 432 || status === 433 ? "the plan's quota is used up." : undefined),
};
