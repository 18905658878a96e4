import { expect, test, vi } from "vitest";
import { NOTHING_INSTALLED } from "@/lib/testing/nothing-installed";
import { startModelServer } from "@/lib/testing/model-server";
import { findOllama, ollamaAddress } from "./find-ollama";

test.each([
  [undefined, "http://127.0.0.1:11434"],
  ["", "http://127.0.0.1:11434"],
  ["0.0.0.0", "http://127.0.0.1:11434"],
  ["[::]:8080", "http://127.0.0.1:8080"],
  [":8080", "http://127.0.0.1:8080"],
  ["gpu.test", "http://gpu.test:11434"],
  ['"gpu.test:8080/llm"', "http://gpu.test:8080/llm"],
  ["https://gpu.test/v1", "https://gpu.test"],
  ["http://me:secret@gpu.test", undefined],
  ["two words", undefined],
  [NOTHING_INSTALLED.OLLAMA_HOST, undefined],
])("OLLAMA_HOST=%s names %s", (setting, address) => {
  expect(ollamaAddress(setting)).toBe(address);
});

test("an Ollama is found only where it answers", async ({ onTestFinished }) => {
  expect(process.env).toMatchObject(NOTHING_INSTALLED);
  const server = await startModelServer();
  onTestFinished(server.close);
  vi.stubEnv("OLLAMA_HOST", `${server.url}/ollama`);
  expect(await findOllama()).toEqual({
    found: { baseUrl: `${server.url}/ollama`, models: ["small:latest", "large:latest"] },
  });
  vi.stubEnv("OLLAMA_HOST", `${server.url}/something-else`);
  expect(await findOllama()).toEqual({ found: null });
});
