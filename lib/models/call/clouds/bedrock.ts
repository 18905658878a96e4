import { createAmazonBedrock } from "@ai-sdk/amazon-bedrock";
import { createBedrockAnthropic } from "@ai-sdk/amazon-bedrock/anthropic";
import { wrapLanguageModel } from "ai";
import { isClaude, type Model } from "../types";
import { hostedClaude } from "./claude";

/** Claude is called in Anthropic's own format, and every other model through Converse. */
export function bedrockModel(model: Model, fetch: typeof globalThis.fetch) {
  const {
    baseUrl,
    region,
    apiKey = "",
    accessKeys = { accessKeyId: "", secretAccessKey: "" },
  } = model.connection;
  // Whatever is left out here, a session token included, the SDK would take from the environment.
  const settings = { baseURL: baseUrl, region, apiKey, credentialProvider: async () => accessKeys, fetch };
  if (isClaude(model)) return hostedClaude(createBedrockAnthropic(settings)(model.name));
  return wrapLanguageModel({
    model: createAmazonBedrock(settings)(model.name),
    middleware: {
      specificationVersion: "v3",
      // Converse cannot forbid tools. The SDK would get there by dropping every tool result from the prompt.
      transformParams: async ({ params }) =>
        params.toolChoice?.type === "none" ? { ...params, toolChoice: undefined } : params,
    },
  });
}
