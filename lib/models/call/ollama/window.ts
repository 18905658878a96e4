import { z } from "zod";
import { askProvider } from "../listing/ask-provider";
import { findListed, tokenCount } from "../listing/listed-model";
import type { Model } from "../types";

const SMALLEST = 16_384;
/** Ollama lowers a larger size to what the model can take, so this only ends the doubling. */
const LARGEST = 2 ** 20;
/** As long as Ollama keeps a model loaded. */
const REMEMBER_MS = 5 * 60_000;

const running = z.object({ models: z.array(z.object({ name: z.string(), context_length: tokenCount })) });

/** What this process last asked for. Calls that wait in Ollama's queue do not show in what is loaded. */
const asked = new Map<string, { size: number; until: number }>();

export const largestWindow = ({ window }: Model) => window?.size ?? window?.limit ?? LARGEST;

/**
 * The window to ask for, for a call of this many tokens. Ollama loads the model again whenever the size changes,
 * so one that is in use is kept if it is large enough, and sizes grow by doubling.
 */
export async function windowFor(model: Model, tokens: number): Promise<number> {
  if (model.window?.size) return model.window.size;
  const loaded = await loadedWindow(model);
  const key = `${model.connection.baseUrl} ${model.name}`;
  const last = asked.get(key);
  const inUse = Math.max(loaded, last && Date.now() < last.until ? last.size : 0);
  const fitting = inUse >= tokens ? inUse : Math.max(SMALLEST, 2 ** Math.ceil(Math.log2(tokens)));
  const size = Math.min(fitting, largestWindow(model));
  asked.set(key, { size, until: Date.now() + REMEMBER_MS });
  return size;
}

async function loadedWindow({ connection, name }: Model): Promise<number> {
  const answer = await askProvider(connection, `${connection.baseUrl}/api/ps`, running).catch(
    () => undefined,
  );
  const models = answer?.models.map((model) => ({ name: model.name, contextWindow: model.context_length }));
  return findListed(models ?? [], name)?.contextWindow ?? 0;
}
