import { z } from "zod";
import { googleToken } from "../clouds/google-token";
import type { Connection } from "../types";
import { askProvider, bearer } from "./ask-provider";
import type { ListedModel } from "./listed-model";

const garden = z.object({ publisherModels: z.array(z.object({ name: z.string() })).default([]) });

/** The Gemini models. Whether a project may use a partner's model, such as Claude, is not listed. */
export async function listVertex(connection: Connection): Promise<ListedModel[]> {
  const root = connection.baseUrl.replace(/\/v1\w*\/projects\/.*/, "");
  const url = `${root}/v1beta1/publishers/google/models?pageSize=300`;
  const headers = bearer(await googleToken(connection));
  const { publisherModels } = await askProvider(connection, url, garden, { headers });
  return publisherModels
    .map(({ name }) => ({ name: name.replace("publishers/google/models/", "") }))
    .filter(({ name }) => name.startsWith("gemini"));
}
