import { beforeEach, expect, test } from "vitest";
import { serve } from "@/lib/testing/serve";
import { withLastingSources } from "./search-sources";

const asked = [];
const { url: site } = await serve(({ url }, response) => {
  asked.push(url);
  if (url.endsWith("/fresh")) response.writeHead(302, { location: `${site}/paper` }).end();
  else response.writeHead(404).end();
});
beforeEach(() => void (asked.length = 0));

const link = (token) => `${site}/grounding-api-redirect/${token}`;
const search = (urls, { baseUrl = `${site}/v1`, allowedHosts = ["127.0.0.1"] } = {}) =>
  withLastingSources(
    { text: `See ${urls[0]}.`, sources: urls.map((url) => ({ url, title: "Paper" })) },
    { baseUrl },
    { allowedHosts },
  );

test("a link that expires is replaced by where it leads, and that page is not opened", async () => {
  expect(await search([link("fresh"), link("fresh"), `${site}/plain`])).toEqual({
    report: `See ${site}/paper.\n\nSources:\n- Paper: ${site}/paper\n- Paper: ${site}/plain`,
    addresses: [`${site}/paper`, `${site}/plain`],
  });
  expect(asked).toEqual(["/grounding-api-redirect/fresh"]);
});

test.each([
  ["has expired", "stale", {}, 1],
  ["is on a private host", "fresh", { allowedHosts: [] }, 0],
  ["is not the provider's", "fresh", { baseUrl: "https://provider.test" }, 0],
])("one that %s is no source", async (_, token, setting, requests) => {
  const { report, addresses } = await search([link(token)], setting);
  expect(report).toContain("Paper: (address unknown");
  expect(report).not.toContain(site);
  expect(addresses).toEqual([]);
  expect(asked).toHaveLength(requests);
});
