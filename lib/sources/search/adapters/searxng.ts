import { z } from "zod";
import { SearchBlocked } from "../blocked";
import { onSites, type Adapter } from "./adapter";

const text = z.string().nullish();

const answer = z.object({
  results: z.array(z.object({ url: text, title: text, content: text, publishedDate: text })),
  unresponsive_engines: z.array(z.array(z.unknown())).default([]),
});

/** https://docs.searxng.org/dev/search_api.html */
export const searxng: Adapter = {
  gapMs: 1000,
  request: (query, scope) => ({
    path: "/search",
    // A word that starts with "!" would choose the engine, or send the query on to another site.
    query: { q: onSites(query.replace(/(?<!\S)!+/g, ""), scope), format: "json" },
    headers: { accept: "application/json" },
  }),
  read(body) {
    const { results, unresponsive_engines: failed } = answer.parse(JSON.parse(body));
    // It answers 200 even when every engine refused it, and does not say how many it asked.
    if (!results.length && failed.length)
      throw new SearchBlocked(
        `got no answer from its engines: ${failed.map(([name, why]) => `${name} (${why})`).join(", ")}.`,
      );
    return results.map(({ url, title, content, publishedDate }) => ({
      url: url ?? "",
      title,
      snippet: content,
      date: publishedDate,
    }));
  },
  explain(status) {
    if (status === 403)
      return "its JSON format is probably off. Add json to search.formats in its settings.yml.";
    if (status === 429)
      return "its limiter turns this server away. Add the server's address to its pass_ip list.";
  },
};
