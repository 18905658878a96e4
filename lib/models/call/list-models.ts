import { explainFailure } from "./explain-failure";
import { listAzure } from "./listing/azure";
import type { Listing } from "./listing/listed-model";
import { listOllama } from "./listing/ollama";
import { listUsual } from "./listing/usual";
import { recognizeOllama } from "./ollama/recognize";
import type { Connection } from "./types";

/** Providers list these beside their chat models, and often first. */
const NOT_FOR_TEXT = /embed|rerank|whisper|\btts\b|transcribe|moderation|dall-e|gpt-image|realtime|^sora/i;

/** Asks the provider. It costs nothing, so it is also the test of a connection. */
export async function listModels(connection: Connection): Promise<Listing> {
  try {
    const { models, ollama } = await listEverything(connection);
    return {
      ollama,
      models: models.filter(({ name, deploys }) => name && !NOT_FOR_TEXT.test(deploys ?? name)),
    };
  } catch (error) {
    throw explainFailure(error, connection);
  }
}

async function listEverything(connection: Connection): Promise<Listing> {
  switch (connection.kind) {
    case "ollama":
      return { models: await listOllama(connection), ollama: connection };
    case "azure":
      return { models: await listAzure(connection) };
    case "bedrock":
      return { models: await (await import("./listing/bedrock")).listBedrock(connection) };
    case "vertex":
      return { models: await (await import("./listing/vertex")).listVertex(connection) };
    default: {
      const models = await listUsual(connection);
      const ollama = await recognizeOllama(connection, models);
      return ollama ? listEverything(ollama) : { models };
    }
  }
}
