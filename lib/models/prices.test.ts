import { expect, test } from "vitest";
import { publishedProfile } from "./call/published-profile";
import { costOf, UNKNOWN_PROFILE } from "./call/types";
import { withOwnFigures } from "./own-figures";

const sonnet = await publishedProfile("anthropic", "claude-sonnet-4-5");
const cost = (usage, profile = sonnet) => costOf({ input: 0, cached: 0, output: 0, ...usage }, profile) * 1e6;

test("a prompt past a tier, with what was cached, pays that tier's prices for the whole call", () => {
  expect(cost({ input: 200_000, output: 10 })).toBeCloseTo(200_000 * 3 + 10 * 15);
  expect(cost({ input: 1, cached: 200_000, output: 10 })).toBeCloseTo(6 + 200_000 * 0.6 + 10 * 22.5);
});

test("what is written to a cache has its own price, else the input's", () => {
  expect(cost({ input: 100, cacheWrites: 80 })).toBeCloseTo(20 * 3 + 80 * 3.75);
  expect(cost({ input: 100, cacheWrites: 80 }, { ...sonnet, cacheWritePrice: null })).toBeCloseTo(300);
});

test("an owner's price holds at any length, and cache writes follow it", () => {
  const profile = withOwnFigures(sonnet, { ...UNKNOWN_PROFILE, inputPrice: 2 });
  expect(cost({ input: 300_000, cacheWrites: 100, output: 10 }, profile)).toBeCloseTo(
    299_900 * 2 + 100 * 2.5 + 10 * 22.5,
  );
  expect(
    cost({ input: 9, cacheWrites: 9 }, withOwnFigures(sonnet, { ...UNKNOWN_PROFILE, inputPrice: 0 })),
  ).toBe(0);
});

test.each([
  ["bedrock", "us.anthropic.claude-sonnet-4-5-20250929-v1:0", 3.3],
  ["vertex", "claude-sonnet-4-5@20250929", 3],
  ["vertex", "gemini-2.5-pro", 1.25],
  ["azure", "our-deployment", null],
  ["ollama", "gpt-4.1", null],
])("on %s the input of %s costs %s", async (kind, name, price) => {
  expect((await publishedProfile(kind, name)).inputPrice).toBe(price);
});
