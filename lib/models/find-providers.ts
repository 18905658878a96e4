import { unseal } from "@/lib/accounts/auth/seal";
import { db } from "@/lib/core/db/client";
import { AppError } from "@/lib/core/errors";
import type { Connection, Model, ProviderKind } from "./call/types";
import { presetOf, splitModel } from "./presets";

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
} satisfies Record<ProviderKind, string>;

/** Without a closing slash or an endpoint's name. Anthropic's own tools name the host alone, and mean its /v1. */
export function normalizeBaseUrl(kind: ProviderKind, address: string): string {
  const url = address.trim().replace(/(?<!\/)(?:\/(?:chat\/completions|messages|responses|models))?\/*$/, "");
  return kind === "anthropic" && URL.canParse(url) && new URL(url).pathname === "/" ? `${url}/v1` : url;
}

export function fromEnvironment(): ConfiguredProvider[] {
  return (Object.keys(VARIABLES) as ProviderKind[]).flatMap((kind) => {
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
  const stored = rows.map(({ id, kind, baseUrl, sealedKey }): ConfiguredProvider => {
    const apiKey = (sealedKey && unseal(sealedKey)) || undefined;
    const key = apiKey ? "set" : sealedKey ? "lost" : "none";
    return { id, kind: kind as ProviderKind, baseUrl, apiKey, source: "settings", key };
  });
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

export function assertUsable({ id, key, baseUrl }: ConfiguredProvider): void {
  if (key === "lost")
    throw new AppError(
      "invalid",
      `The key of ${id} cannot be decrypted. An owner must enter it again in Settings → Models.`,
    );
  if (!/^https?:\/\//i.test(baseUrl) || !URL.canParse(baseUrl))
    throw new AppError("invalid", `The address of ${id} must be a URL that starts with http:// or https://.`);
}

export async function requireModel(model: string): Promise<Model> {
  const { provider, name } = splitModel(model);
  if (!name)
    throw new AppError("invalid", `Name the model as provider:model, such as ollama:qwen3, not "${model}".`);
  return { connection: await requireProvider(provider), name };
}
