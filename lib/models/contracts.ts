import { z } from "zod";
import { defineOperation, listOf, nothing } from "@/lib/core/api/contract";
import { PROVIDER_KINDS } from "./call/types";
import { RESERVED_NAMES } from "./presets";

/** The address of a service that is sent a secret. The secret has its own field, because addresses are shown. */
export const serviceUrl = z
  .string()
  .trim()
  .max(2000)
  .pipe(z.url({ protocol: /^https?$/, error: "must start with http:// or https://", abort: true }))
  .refine((url) => {
    const { username, password, search, hash } = new URL(url);
    return !(username || password || search || hash);
  }, "must hold no user name, password or query");

export const secretText = z
  .string()
  .trim()
  .max(8000)
  .regex(/^[\x21-\x7e]*$/, "must be ASCII without spaces; copy it again");

const region = z
  .string()
  .trim()
  .regex(/^[a-z0-9-]{1,40}$/, "must be a region's code, such as us-east-1")
  .describe("Only for Bedrock");

const accessKeys = z
  .object({
    accessKeyId: secretText
      .min(1)
      .refine((key) => !key.startsWith("ASIA"), "is a temporary key, which would expire; use an IAM user's"),
    secretAccessKey: secretText.min(1),
  })
  .describe("Only for Bedrock, instead of an API key");

const credentials = z.object({
  apiKey: secretText.optional(),
  accessKeys: accessKeys.optional(),
  serviceAccount: z.string().max(20_000).optional().describe("Only for Vertex: the text of a JSON key file"),
});
export type EnteredCredentials = z.infer<typeof credentials>;

const id = z.string().describe("The provider's name: the part of provider:model before the colon");

const provider = z.object({
  id,
  label: z.string(),
  kind: z.enum(PROVIDER_KINDS),
  baseUrl: z.string(),
  region: z.string().optional(),
  source: z.enum(["environment", "settings"]),
  key: z.enum(["set", "none", "lost"]).describe("lost: it was stored under another encryption key"),
});
export type Provider = z.infer<typeof provider>;

const tokens = z.int32().positive().nullable().default(null);
const price = z
  .number()
  .min(0)
  .max(100_000)
  .nullable()
  .default(null)
  .describe("US dollars per million tokens");

const prices = z.object({
  inputPrice: price,
  cachedPrice: price,
  cacheWritePrice: price,
  outputPrice: price,
});

const figures = z.object({ contextWindow: tokens, maxOutput: tokens, ...prices.shape });

const profile = figures.extend({
  tiers: z
    .array(prices.extend({ above: z.number() }))
    .describe("The prices of a whole call whose prompt has more tokens than `above`"),
});

const knownModel = z.object({
  name: z.string(),
  defaults: profile.describe("What the provider lists or its vendor publishes"),
  own: figures.describe("What an owner has entered; it wins"),
});
export type KnownModel = z.infer<typeof knownModel>;

export const listProviders = defineOperation({
  name: "listProviders",
  summary: "List the model providers, without their keys",
  method: "GET",
  path: "/providers",
  role: "owner",
  input: nothing,
  output: listOf(provider),
});

export const findOllama = defineOperation({
  name: "findOllama",
  summary: "Ask whether an Ollama answers at the server's OLLAMA_HOST, or without that at its usual address",
  method: "GET",
  path: "/local-ollama",
  role: "owner",
  input: nothing,
  output: z.object({ found: z.object({ baseUrl: z.string(), models: z.array(z.string()) }).nullable() }),
});

export const createProvider = defineOperation({
  name: "createProvider",
  summary: "Add a model provider",
  method: "POST",
  path: "/providers",
  role: "owner",
  input: z.object({
    id: id
      .trim()
      .regex(/^[a-z0-9][a-z0-9-]{0,39}$/, "must be lower-case letters, digits and hyphens, such as ollama")
      .refine((name) => !RESERVED_NAMES.includes(name), "names another way to run a stage"),
    kind: z.enum(PROVIDER_KINDS),
    baseUrl: serviceUrl,
    region: region.optional(),
    ...credentials.shape,
  }),
  output: provider,
});

export const updateProvider = defineOperation({
  name: "updateProvider",
  summary: "Change a provider's address or key; a new address clears the old key",
  method: "PATCH",
  path: "/providers/{id}",
  role: "owner",
  input: z.object({
    id,
    baseUrl: serviceUrl.optional(),
    region: region.optional(),
    ...credentials.shape,
    apiKey: secretText.optional().describe("Empty clears it"),
  }),
  output: provider,
});

export const deleteProvider = defineOperation({
  name: "deleteProvider",
  summary: "Remove a provider and its key",
  method: "DELETE",
  path: "/providers/{id}",
  role: "owner",
  input: z.object({ id }),
  output: nothing,
});

export const testProvider = defineOperation({
  name: "testProvider",
  summary: "Test the connection to a provider by asking for its models",
  method: "GET",
  path: "/providers/{id}/models",
  role: "owner",
  input: z.object({ id }),
  output: listOf(knownModel).extend({ problem: z.string().nullable().describe("Why the test failed") }),
});

export const saveModelProfile = defineOperation({
  name: "saveModelProfile",
  summary: "Set a model's limits and prices; null leaves one at its default",
  method: "PUT",
  path: "/providers/{id}/models",
  role: "owner",
  input: z.object({ id, name: z.string().trim().min(1).max(250), ...figures.shape }),
  output: nothing,
});
