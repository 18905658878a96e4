import { AwsV4Signer } from "aws4fetch";
import { z } from "zod";
import { messageOf } from "@/lib/core/errors";
import type { Connection } from "../types";
import { askProvider, bearer } from "./ask-provider";
import type { ListedModel } from "./listed-model";

const profiles = z
  .object({ inferenceProfileSummaries: z.array(z.object({ inferenceProfileId: z.string() })) })
  .transform((list) => list.inferenceProfileSummaries.map((profile) => profile.inferenceProfileId));

const models = z
  .object({ modelSummaries: z.array(z.object({ modelId: z.string() })) })
  .transform((list) => list.modelSummaries.map((model) => model.modelId));

/** Newer models are called through an inference profile, older ones by their own id. */
export async function listBedrock(connection: Connection): Promise<ListedModel[]> {
  const lists = await Promise.all([
    list(connection, "inference-profiles?maxResults=1000", profiles),
    list(connection, "foundation-models?byOutputModality=TEXT&byInferenceType=ON_DEMAND", models),
  ]);
  return lists.flat().map((name) => ({ name }));
}

async function list(connection: Connection, path: string, names: z.ZodType<string[]>): Promise<string[]> {
  const { baseUrl, region, apiKey, accessKeys } = connection;
  // AWS lists models on a sibling of the host that runs them.
  const url = `${baseUrl.replace(/^https:\/\/bedrock-runtime(?=[a-z0-9.-]+\.amazonaws\.com$)/, "https://bedrock")}/${path}`;
  const signed =
    accessKeys && (await new AwsV4Signer({ url, region, service: "bedrock", ...accessKeys }).sign());
  const headers = signed ? Object.fromEntries(signed.headers) : bearer(apiKey);
  return askProvider(connection, url, names, { headers }).catch((error: unknown) => {
    // AWS knows the caller, who may well be allowed to call models without listing them.
    if (messageOf(error).includes("not authorized to perform")) return [];
    throw error;
  });
}
