import { wrapLanguageModel } from "ai";
import type { LanguageModel } from "../sdk-types";

/** Claude as Bedrock and Vertex serve it: they want the end of what to cache marked on a message, not on the request. */
export const hostedClaude = (model: LanguageModel) =>
  wrapLanguageModel({
    model,
    middleware: {
      specificationVersion: "v3",
      async transformParams({ params }) {
        const { cacheControl, ...anthropic } = params.providerOptions?.anthropic ?? {};
        const last = params.prompt.at(-1);
        if (!cacheControl || !last) return params;
        return {
          ...params,
          providerOptions: { ...params.providerOptions, anthropic },
          prompt: params.prompt.with(-1, { ...last, providerOptions: { anthropic: { cacheControl } } }),
        };
      },
    },
  });
