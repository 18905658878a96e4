import { createAzure } from "@ai-sdk/azure";
import type { Model } from "../types";

/** `name` is a deployment's. An empty key keeps the SDK from sending the environment's. */
export const azureModel = ({ connection, name }: Model, fetch: typeof globalThis.fetch) =>
  createAzure({ baseURL: connection.baseUrl, apiKey: connection.apiKey ?? "", fetch })(name);
