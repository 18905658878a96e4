import { expect, test } from "vitest";
import { azureAddress, normalizeBaseUrl, vertexAddress } from "./addresses";

test.each([
  ["ollama", "http://box:11434/v1/", "http://box:11434"],
  ["ollama", "http://api/ollama/api/chat", "http://api/ollama"],
  ["ollama", "http://api", "http://api"],
  ["azure", azureAddress("ours"), "https://ours.openai.azure.com/openai/v1"],
  ["azure", "https://ours.test/openai/deployments/big/chat/completions", "https://ours.test/openai/v1"],
  ["azure", "https://gateway.test/team/v1/", "https://gateway.test/team/v1"],
  [
    "vertex",
    vertexAddress("p", "us-east5"),
    "https://us-east5-aiplatform.googleapis.com/v1/projects/p/locations/us-east5",
  ],
])("%s at %s is called at %s", (kind, address, expected) => {
  expect(normalizeBaseUrl(kind, address)).toBe(expected);
  expect(normalizeBaseUrl(kind, expected)).toBe(expected);
});
