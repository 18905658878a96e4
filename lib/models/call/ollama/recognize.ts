import { z } from "zod";
import { askProvider } from "../listing/ask-provider";
import type { ListedModel } from "../listing/listed-model";
import { ModelError } from "../model-error";
import type { Connection } from "../types";

const version = z.object({ version: z.string() });

const asOllama = (connection: Connection): Connection | undefined =>
  connection.kind === "compatible" && connection.baseUrl.endsWith("/v1")
    ? { ...connection, kind: "ollama", baseUrl: connection.baseUrl.slice(0, -"/v1".length) }
    : undefined;

/** The compatible addresses that were Ollama when they last answered. */
const recognized = new Set<string>();

/** The way to Ollama's own API, if this compatible server is Ollama. Only one whose models all have a tag is asked. */
export async function recognizeOllama(connection: Connection, models: ListedModel[]) {
  const ollama = asOllama(connection);
  if (ollama && models.every(({ name }) => name.includes(":")) && (await hasOwnApi(ollama))) {
    recognized.add(connection.baseUrl);
    return ollama;
  }
  recognized.delete(connection.baseUrl);
}

const hasOwnApi = (ollama: Connection) =>
  askProvider(ollama, `${ollama.baseUrl}/api/version`, version).then(
    () => true,
    // Only a clear answer shows that it is something else. An outage must not be remembered as one.
    (error: unknown) => (error instanceof ModelError && !error.retry ? false : Promise.reject(error)),
  );

/** For a server that could not be asked just now: what it was before, or Ollama's own port, is enough. */
export function presumeOllama(connection: Connection): Connection | undefined {
  if (connection.kind === "ollama") return connection;
  const { baseUrl } = connection;
  return recognized.has(baseUrl) || new URL(baseUrl).port === "11434" ? asOllama(connection) : undefined;
}
