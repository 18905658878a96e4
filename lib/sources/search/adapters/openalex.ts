import { z } from "zod";
import { RESULTS, type Adapter } from "./adapter";

const text = z.string().nullish();
const location = z.object({ landing_page_url: text, pdf_url: text }).nullish();

const work = z.object({
  id: z.string(),
  doi: text,
  display_name: text,
  publication_date: text,
  is_retracted: z.boolean().nullish(),
  primary_location: location,
  best_oa_location: location,
  authorships: z.array(z.object({ author: z.object({ display_name: text }) })).nullish(),
  abstract_inverted_index: z.record(z.string(), z.array(z.number())).nullish(),
});

const answer = z.object({ results: z.array(work) });

/** An abstract comes as each of its words with the places where that stands. */
const abstractOf = (index: Record<string, number[]>) =>
  Object.entries(index)
    .flatMap(([word, places]) => places.map((place) => ({ word, place })))
    .sort((a, b) => a.place - b.place)
    .map(({ word }) => word)
    .join(" ");

/** https://developers.openalex.org/api-reference */
export const openalex: Adapter = {
  gapMs: 200,
  request: (query, { from, to }, apiKey) => ({
    path: "/works",
    query: {
      // A question mark would be read as a wildcard.
      search: query.replace(/[?*|!]/g, " "),
      filter: [from && `from_publication_date:${from}`, to && `to_publication_date:${to}`]
        .filter(Boolean)
        .join(","),
      select: Object.keys(work.shape).join(","),
      per_page: `${RESULTS}`,
      api_key: apiKey,
    },
  }),
  read: (body) =>
    answer.parse(JSON.parse(body)).results.map((paper) => ({
      url: (paper.best_oa_location ?? paper.primary_location)?.landing_page_url ?? paper.doi ?? paper.id,
      pdf: paper.best_oa_location?.pdf_url,
      title: `${paper.is_retracted ? "[Retracted] " : ""}${paper.display_name ?? ""}`,
      snippet: abstractOf(paper.abstract_inverted_index ?? {}),
      date: paper.publication_date,
      authors: paper.authorships?.flatMap(({ author }) => author.display_name ?? []).join(", "),
    })),
  explain: (status) => (status === 403 ? "it refuses the key, or its rate limit is reached." : undefined),
};
