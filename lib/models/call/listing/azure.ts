import { z } from "zod";
import type { Connection } from "../types";
import { askProvider } from "./ask-provider";
import type { ListedModel } from "./listed-model";

const catalogue = z.object({ data: z.array(z.unknown()) });
const deployments = z.object({ data: z.array(z.object({ id: z.string(), model: z.string() })) });

/** Calls name a deployment. Only an old version of Azure's API lists those for a key, so the list may be empty. */
export async function listAzure(connection: Connection): Promise<ListedModel[]> {
  const { baseUrl, apiKey = "" } = connection;
  const init = { headers: { "api-key": apiKey } };
  const url = `${baseUrl.replace(/\/v1$/, "")}/deployments?api-version=2022-12-01`;
  const listed = await askProvider(connection, url, deployments, init).catch(() => undefined);
  if (listed) return listed.data.map(({ id, model }) => ({ name: id, deploys: model }));
  // The catalogue says nothing of what is deployed, but it does test the address and the key.
  await askProvider(connection, `${baseUrl}/models`, catalogue, init);
  return [];
}
