import { expect, test } from "vitest";
import { db } from "@/lib/core/db/client";
import { restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { addSearchService, SEARCH_KEY } from "@/lib/testing/search-server";
import { serve } from "@/lib/testing/serve";
import { SearchBlocked } from "./blocked";
import { deleteSearchService, listSearchServices, saveSearchService, testSearchService } from "./contracts";
import { SEARCH_KINDS, SERVICES } from "./kinds";
import { search } from "./search";
import { findServices } from "./services";
import { inTurn, tryTurn } from "./throttle";

useDatabase();
const api = restClient();
const { signal } = new AbortController();

const HIT = {
  url: "https://a.test/caches",
  title: "Caches & their <limits>",
  snippet: "Hits rose as the cost of the cache fell",
  date: "2024-03-05",
};
const SCOPE = { sites: ["a.test", "b.test"], from: "2024-01-01", to: "2024-06-30" };

const searchFor = async (query, scope?) => search((await findServices())[0], { query, scope, signal });

const REQUESTS = {
  searxng: { path: "/search", query: { q: "cost of caches? site:a.test OR site:b.test", format: "json" } },
  brave: {
    path: "/res/v1/web/search",
    query: { q: "!cost of caches? site:a.test OR site:b.test", freshness: "2024-01-01to2024-06-30" },
    headers: { "x-subscription-token": SEARCH_KEY },
  },
  tavily: {
    method: "POST",
    path: "/search",
    headers: { authorization: `Bearer ${SEARCH_KEY}` },
    json: {
      query: "!cost of caches?",
      include_domains: SCOPE.sites,
      start_date: SCOPE.from,
      end_date: SCOPE.to,
    },
  },
  arxiv: {
    path: "/api/query",
    query: { search_query: "all:cost AND all:caches AND submittedDate:[202401010000 TO 202406302359]" },
  },
  openalex: {
    path: "/works",
    query: {
      search: " cost of caches ",
      filter: "from_publication_date:2024-01-01,to_publication_date:2024-06-30",
      api_key: SEARCH_KEY,
    },
  },
};

test.each(SEARCH_KINDS)("%s is asked and read in its own format", async (kind) => {
  const { requests } = await addSearchService(kind, [HIT], [], { status: 200, body: { other: [] } });
  const ofPaper = SERVICES[kind].subject === "papers" && {
    authors: "Ada Okafor, Li Wei",
    pdf: `${HIT.url}.pdf`,
  };
  expect(await searchFor("!cost of caches?", SCOPE)).toEqual([{ authors: "", ...HIT, ...ofPaper }]);
  expect(requests[0]).toMatchObject(REQUESTS[kind]);
  expect(await searchFor("nothing")).toEqual([]);
  await expect(searchFor("odd")).rejects.toThrow("a format that is not its own");
});

const ARXIV_ERROR = `<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>http://arxiv.org/api/errors#bad</id>
  <title>Error</title><summary>malformed query</summary></entry></feed>`;

test.each([
  ["searxng", 403, "<html>Forbidden</html>", "Add json to search.formats"],
  ["searxng", 200, { results: [], unresponsive_engines: [["bing", "CAPTCHA"]] }, "engines: bing (CAPTCHA)"],
  ["searxng", 200, "<!DOCTYPE html><title>Just a moment</title>", "a captcha"],
  ["brave", 422, { error: { code: "SUBSCRIPTION_TOKEN_INVALID" } }, "refuses the key"],
  ["brave", 402, {}, "quota is used up"],
  ["tavily", 401, { detail: { error: `Unauthorized: ${SEARCH_KEY}` } }, /refuses the key\.$/],
  ["tavily", 432, {}, "quota is used up"],
  ["arxiv", 200, ARXIV_ERROR, "arXiv reports: malformed query"],
  ["arxiv", 200, "<feed><title>Cut off", "a format that is not its own"],
  ["openalex", 500, "", "out of order"],
])("%s answering %i %j is blocked", async (kind, status, body, cause) => {
  const { requests } = await addSearchService(kind, { status, body });
  await expect(searchFor("caches")).rejects.toThrow(cause);
  expect(requests).toHaveLength(1);
});

test("a short Retry-After is waited out, and a long one keeps every stage away", async () => {
  const limited = (seconds) => ({ status: 429, headers: { "retry-after": seconds } });
  const { url, requests } = await addSearchService("brave", limited("0"), [HIT], limited("3600"), [HIT]);
  expect(await searchFor("caches")).toHaveLength(1);
  await expect(searchFor("caches")).rejects.toThrow("rate limit");
  await expect(searchFor("caches")).rejects.toThrow("ends in 60 minutes");
  expect(requests).toHaveLength(3);

  await api.call(saveSearchService, { kind: "brave", url, apiKey: "another" });
  expect(await searchFor("caches")).toHaveLength(1);
});

test("of the workers that want a turn at once, one gets it", async () => {
  await addSearchService("tavily");
  const waits = await Promise.all(Array.from({ length: 8 }, () => tryTurn("tavily", { gapMs: 50_000 })));
  expect(waits.filter((ms) => ms === 0)).toHaveLength(1);
  expect(waits.filter((ms) => ms > 20_000)).toHaveLength(7);
});

test("where one request goes at a time, the gap begins when it has ended", async () => {
  await addSearchService("arxiv");
  const pace = { gapMs: 50_000, isOneAtATime: true };
  expect(await inTurn("arxiv", pace, signal, () => tryTurn("arxiv", pace))).toBeGreaterThan(50_000);
  const after = await tryTurn("arxiv", pace);
  expect(after > 0 && after <= 50_001).toBe(true);
});

test("a key is sealed, and goes to no other address and into no result", async () => {
  let reached = 0;
  const { url: other } = await serve((_, response) => response.end(`${++reached}`));
  const quoting = [
    { ...HIT, snippet: `You sent ${SEARCH_KEY}` },
    { ...HIT, url: `https://a.test/?k=${encodeURIComponent(SEARCH_KEY)}` },
  ];
  const { url } = await addSearchService("brave", quoting, { status: 307, headers: { location: other } });
  expect(await searchFor("caches")).toMatchObject([{ snippet: "You sent [key]" }]);
  await expect(api.call(testSearchService, { kind: "brave" })).rejects.toThrow("redirects");
  await expect(api.call(saveSearchService, { kind: "brave", url: other })).rejects.toThrow("needs it again");
  expect(reached).toBe(0);

  expect(await api.call(saveSearchService, { kind: "brave", url: `${url}/` })).toMatchObject({ key: "set" });
  const kept = [await db().searchService.findMany(), await db().activity.findMany()];
  expect(JSON.stringify([kept, await api.call(listSearchServices, {})])).not.toContain(SEARCH_KEY);

  await db().searchService.updateMany({ data: { sealedKey: "v1.a.b.c" } });
  await expect(searchFor("caches")).rejects.toThrow("cannot be decrypted");
});

test("an optional key is dropped with its address", async () => {
  const { url, requests } = await addSearchService("openalex", [HIT]);
  await api.call(saveSearchService, { kind: "openalex", url: `${url}/mirror/works` });
  expect(await api.call(testSearchService, { kind: "openalex" })).toEqual({ results: 1 });
  expect([requests[0].path, requests[0].query.api_key]).toEqual(["/mirror/works", undefined]);
});

test("a second service for the web replaces none unseen, and changes are in the audit log", async () => {
  const { url } = await addSearchService("searxng");
  const [service] = await findServices();
  await expect(api.call(saveSearchService, { kind: "tavily", url, apiKey: "k" })).rejects.toThrow(
    "SearXNG is set up already",
  );
  await api.call(deleteSearchService, { kind: "searxng" });
  await expect(search(service, { query: "caches", signal })).rejects.toThrow(SearchBlocked);
  const log = await db().activity.findMany({ orderBy: { id: "desc" }, take: 2 });
  expect(log.map(({ type }) => type)).toEqual(["tools.search_removed", "tools.search_saved"]);
});
