import { expect, test } from "vitest";
import { sdkOf } from "./sdk";

test("OpenAI's search uses its index, and opens no live page", () => {
  const { search } = sdkOf({ connection: { kind: "openai", baseUrl: "http://127.0.0.1" }, name: "small" });
  expect(search).toMatchObject({ web_search: { args: { externalWebAccess: false } } });
});
