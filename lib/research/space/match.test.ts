import { expect, test } from "vitest";
import { matchAlternative, matchDimension, meansAny } from "./match";

const alternatives = ["Write-through cache (Redis)", "Write-behind cache", "No cache at all", "C++", "C#"];

test.each([
  ["write-through cache (redis)", 0],
  ["Write-through", 0],
  ["Write-behind cache (with a queue)", 1],
  ["Write-behind cache — flushed each second", 1],
  ["No cache", 2],
  ["C#", 4],
  ["Alt B", 1],
  ["Queue + write-behind cache", 1],
  ["Write cache", null],
  ["A queue, not a write-behind cache", null],
  ["Not write-behind", null],
  ["Lazy loading", null],
])("%s is alternative %s", (written, expected) => {
  expect(matchAlternative(written, alternatives)).toBe(expected);
});

test("a word is not its own negation", () => {
  expect(matchAlternative("Inherited", ["Not inherited", "Explicit"])).toBeNull();
  expect(matchAlternative("кэш", ["без кэша", "очередь"])).toBeNull();
});

test("a dimension goes by its name, then its id, then a shortening", () => {
  const dimensions = [
    { id: "D1", name: "Storage engine" },
    { id: "D2", name: "Eviction policy" },
  ];
  const found = ["D2: How entries go", "Storage", "D1: Eviction policy", "Cost"].map((written) =>
    matchDimension(written, dimensions),
  );
  expect(found).toEqual([1, 0, 1, null]);
});

test("a blank, a dash or 'any' stands for every alternative", () => {
  expect(["", "—", "ANY", "N/A", "любой", "None"].map(meansAny)).toEqual([
    true,
    true,
    true,
    true,
    true,
    false,
  ]);
});
