import { z } from "zod";
import type { Connection, Prices, PriceTier } from "../types";

export interface ListedModel {
  name: string;
  /** The vendor's name for the model behind a deployment. */
  deploys?: string;
  contextWindow?: number | null;
  maxOutput?: number | null;
  prices?: Prices & { tiers: PriceTier[] };
}

export interface Listing {
  models: ListedModel[];
  /** If the server is Ollama, the way to its own API. */
  ollama?: Connection;
}

/** A number of tokens in a listing. One that makes no sense is left out, and does not fail the list. */
export const tokenCount = z.int32().positive().nullish().catch(null);

/** Ollama lists `qwen3:latest`, and answers to `qwen3` too. */
export const findListed = (models: ListedModel[], name: string) =>
  models.find((model) => model.name === name) ?? models.find((model) => model.name === `${name}:latest`);
