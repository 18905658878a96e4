import { openai } from "./openai";

/** Azure's Responses API. Each deployment is of GPT-4.1. */
export const azure: typeof openai = {
  ...openai,
  keyHeader: "api-key",
  models: (names) => ({ data: names.map((id) => ({ id, model: "gpt-4.1", object: "deployment" })) }),
};
