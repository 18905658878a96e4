import type http from "node:http";
import { onTestFinished, vi } from "vitest";
import { db } from "@/lib/core/db/client";
import { ADAPTERS } from "@/lib/sources/search/adapters";
import { saveSearchService } from "@/lib/sources/search/contracts";
import { SERVICES, type SearchKind } from "@/lib/sources/search/kinds";
import { restClient } from "./api";
import { serve } from "./serve";

export const SEARCH_KEY = "key-7f3a+/=secret";

export interface Hit {
  url: string;
  title: string;
  snippet: string;
  /** YYYY-MM-DD. */
  date?: string;
}

interface Refusal {
  status: number;
  body?: string | object;
  headers?: Record<string, string>;
}

interface Seen {
  method?: string;
  path: string;
  query: Record<string, string>;
  headers: http.IncomingHttpHeaders;
  json?: object;
}

const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

const entryOf = ({ url, title, snippet, date }: Hit) => `
  <entry>
    <id>${url}</id>
    <published>${date}T09:30:00Z</published>
    <title>${escaped(title).replace(" ", "\n  ")}</title>
    <summary>  ${escaped(snippet)}\n</summary>
    <author><name>Ada Okafor</name><arxiv:affiliation>Lagos</arxiv:affiliation></author>
    <author><name>Li Wei</name></author>
    <link href="${url}" rel="alternate" type="text/html"/>
    <link title="pdf" href="${url}.pdf" rel="related" type="application/pdf"/>
  </entry>`;

function invertedIndexOf(text: string) {
  const words = text.split(" ");
  const placesOf = (word: string) => words.flatMap((other, place) => (other === word ? place : []));
  return Object.fromEntries(words.map((word) => [word, placesOf(word)]));
}

/** Each service's answer, as its documentation gives it. */
const FORMATS: Record<SearchKind, (hits: Hit[]) => string | object> = {
  searxng: (hits) => ({
    query: "",
    results: hits.map(({ url, title, snippet, date }) => ({
      url,
      title,
      content: snippet,
      engine: "wikipedia",
      publishedDate: date ? `${date}T00:00:00` : null,
    })),
    answers: [],
    unresponsive_engines: [],
  }),
  brave: (hits) => ({
    type: "search",
    query: { original: "" },
    ...(hits.length && {
      web: {
        type: "search",
        results: hits.map(({ url, title, snippet, date }) => ({
          url,
          title: escaped(title),
          description: `<strong>${escaped(snippet)}</strong>`,
          page_age: date && `${date}T14:22:41`,
        })),
      },
    }),
  }),
  tavily: (hits) => ({
    query: "",
    results: hits.map(({ url, title, snippet, date }) => ({
      url,
      title,
      content: snippet,
      score: 0.8,
      published_date: date && new Date(date).toUTCString(),
    })),
    response_time: 1.2,
  }),
  arxiv: (hits) => `<?xml version="1.0" encoding="UTF-8"?>
    <feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom">
    <title>arXiv Query</title><id>http://arxiv.org/api/query-id</id>${hits.map(entryOf).join("")}</feed>\n`,
  openalex: (hits) => ({
    meta: { count: hits.length },
    results: hits.map(({ url, title, snippet, date }) => ({
      id: "https://openalex.org/W1",
      doi: null,
      display_name: title,
      publication_date: date,
      is_retracted: false,
      primary_location: { landing_page_url: "https://publisher.test/paywall", pdf_url: null },
      best_oa_location: { landing_page_url: url, pdf_url: `${url}.pdf` },
      authorships: ["Ada Okafor", "Li Wei"].map((display_name) => ({ author: { display_name } })),
      abstract_inverted_index: invertedIndexOf(snippet),
    })),
  }),
};

/** Sets a loopback server up as the board's service for one test. It gives the answers in turn, and repeats the last. */
export async function addSearchService(kind: SearchKind, ...answers: (Hit[] | Refusal)[]) {
  const requests: Seen[] = [];
  const { host } = await serve(async (request, response) => {
    const sent = Buffer.concat(await request.toArray()).toString();
    const { pathname, searchParams } = new URL(request.url ?? "", "http://loopback");
    const { method, headers } = request;
    const answer = answers[requests.length] ?? answers.at(-1) ?? [];
    const query = Object.fromEntries(searchParams);
    requests.push({ method, headers, query, path: pathname, json: sent ? JSON.parse(sent) : undefined });
    const reply: Refusal = Array.isArray(answer) ? { status: 200, body: FORMATS[kind](answer) } : answer;
    const body = typeof reply.body === "object" ? JSON.stringify(reply.body) : reply.body;
    response.writeHead(reply.status, reply.headers).end(body);
  });
  const gap = vi.spyOn(ADAPTERS[kind], "gapMs", "get").mockReturnValue(1);
  onTestFinished(async () => {
    gap.mockRestore();
    await db().searchService.deleteMany({ where: { kind } });
  });
  const url = `http://${host}`;
  const apiKey = SERVICES[kind].key === "none" ? undefined : SEARCH_KEY;
  await restClient().call(saveSearchService, { kind, url, apiKey });
  return { url, requests };
}
