import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import { normalizeBaseUrl } from "./addresses";
import { findListed } from "./call/listing/listed-model";
import { presumeOllama } from "./call/ollama/recognize";
import type { Connection, Model, ProviderKind } from "./call/types";
import { openCredentials } from "./credentials";
import { listingOf } from "./listings";
import { CLOUDS, presetOf, splitModel } from "./presets";

export interface ConfiguredProvider extends Connection {
  source: "environment" | "settings";
  /** `lost`: it was sealed under another encryption key. */
  key: "set" | "none" | "lost";
}

const VARIABLES = {
  anthropic: "ANTHROPIC",
  openai: "OPENAI",
  google: "GOOGLE_GENERATIVE_AI",
  compatible: "OPENAI_COMPATIBLE",
} satisfies Partial<Record<ProviderKind, string>>;

export function fromEnvironment(): ConfiguredProvider[] {
  return (Object.keys(VARIABLES) as (keyof typeof VARIABLES)[]).flatMap((kind) => {
    const read = (suffix: string) => process.env[`${VARIABLES[kind]}_${suffix}`]?.trim() || undefined;
    const apiKey = read("API_KEY");
    const address = read("BASE_URL") ?? presetOf(kind)?.baseUrl;
    if (!address || (!apiKey && kind !== "compatible")) return [];
    const baseUrl = normalizeBaseUrl(kind, address);
    return { id: kind, kind, baseUrl, apiKey, source: "environment", key: apiKey ? "set" : "none" };
  });
}

/** All providers. Those from the environment come first, and win over a stored one of the same name. */
export async function findProviders(): Promise<ConfiguredProvider[]> {
  const fixed = fromEnvironment();
  const rows = await db().provider.findMany({
    where: { id: { notIn: fixed.map(({ id }) => id) } },
    orderBy: { createdAt: "asc" },
  });
  const stored = rows.map((row): ConfiguredProvider => ({
    id: row.id,
    kind: row.kind as ProviderKind,
    baseUrl: row.baseUrl,
    region: row.region ?? undefined,
    source: "settings",
    ...openCredentials(row),
  }));
  return [...fixed, ...stored];
}

export async function requireProvider(id: string): Promise<ConfiguredProvider> {
  const fixed = fromEnvironment();
  const providers = fixed.some((candidate) => candidate.id === id) ? fixed : await findProviders();
  const provider = providers.find((candidate) => candidate.id === id);
  if (!provider) {
    const known = providers.length ? ` There are: ${providers.map((other) => other.id).join(", ")}.` : "";
    throw new AppError(
      "invalid",
      `There is no provider "${id}". An owner can add it in Settings → Models.${known}`,
    );
  }
  assertUsable(provider);
  return provider;
}

export function assertUsable({ id, kind, key, baseUrl }: ConfiguredProvider): void {
  if (key === "lost")
    throw new AppError(
      "invalid",
      `The key of ${id} cannot be decrypted. An owner must enter it again in Settings → Models.`,
    );
  if (key === "none" && CLOUDS.includes(kind))
    throw new AppError("invalid", `${id} has no credentials. An owner must enter them in Settings → Models.`);
  if (!/^https?:\/\//i.test(baseUrl) || !URL.canParse(baseUrl))
    throw new AppError("invalid", `The address of ${id} must be a URL that starts with http:// or https://.`);
}

/** Checks that `provider:model` can be asked for, without asking the provider. */
export async function admitModel(model: string): Promise<Model> {
  const { provider, name } = splitModel(model);
  if (!name)
    throw new AppError("invalid", `Name the model as provider:model, such as ollama:qwen3, not "${model}".`);
  return { connection: await requireProvider(provider), name };
}

/** A model that is ready to be called. It may ask the provider, so call it outside a transaction. */
export async function requireModel(model: string): Promise<Model> {
  const { connection, name } = await admitModel(model);
  if (connection.kind !== "ollama" && connection.kind !== "compatible") return { connection, name };
  const listing = await listingOf(connection).catch(() => undefined);
  // Ollama's compatible endpoint cuts a long prompt without a word, so it is always called on its own API.
  const ollama = listing ? listing.ollama : presumeOllama(connection);
  if (!ollama) return { connection, name };
  const own = await db().modelProfile.findUnique({ where: { model } });
  const limit = findListed(listing?.models ?? [], name)?.contextWindow ?? null;
  return { connection: ollama, name, window: { size: own?.contextWindow ?? null, limit } };
}
