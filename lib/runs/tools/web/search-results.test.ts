import { expect, test } from "vitest";
import { datesIn, echoes, resultsText } from "./search-results";

test.each([
  ["see https://a.test/PRIVATE now", "https://a.test/PRIVATE", true],
  ["a.test/private", "http://www.a.test/private/", true],
  ['site:private.a.test "plans"', "https://private.a.test/", true],
  ["Our  private plans", "https://a.test/find?q=our+private+plans", true],
  ["site:a.test caches", "https://a.test/caches", false],
  ["cache invalidation", "https://a.test/wiki/Cache_invalidation", false],
  ["cache", "https://a.test/?page=2", false],
])("for the query %s, %s is an echo: %s", (query, address, is) => expect(echoes(query, address)).toBe(is));

test("the dates of results can be read back from what the agent got", () => {
  const results = [
    { url: "https://a.test/1", pdf: "https://a.test/1.pdf", date: "2024-01-02" },
    { url: "https://a.test/2", snippet: "Address: https://a.test/2 Date: 2024-01-01" },
  ];
  expect(datesIn(resultsText(results, 0, {}))).toEqual([
    { address: "https://a.test/1", date: "2024-01-02" },
    { address: "https://a.test/1.pdf", date: "2024-01-02" },
  ]);
});
