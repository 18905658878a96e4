import { db } from "@/lib/core/db/client";
import { listModels, type ListedModel } from "./call/list-models";
import { publishedProfile } from "./call/published-profile";
import type { Connection, ModelProfile, ProviderKind } from "./call/types";
import { requireModel } from "./find-providers";

const REMEMBER_MS = 60_000;

const listings = new Map<string, Promise<ListedModel[]>>();

/** The provider's list, asked for at most once a minute unless that fails. */
export function modelsOf(connection: Connection): Promise<ListedModel[]> {
  const key = JSON.stringify(connection);
  let listing = listings.get(key);
  if (!listing) {
    listings.set(key, (listing = listModels(connection)));
    const forget = () => listings.delete(key);
    listing.then(() => setTimeout(forget, REMEMBER_MS).unref(), forget);
  }
  return listing;
}

const overlay = (base: ModelProfile, over?: ModelProfile | null): ModelProfile => ({
  contextWindow: over?.contextWindow ?? base.contextWindow,
  maxOutput: over?.maxOutput ?? base.maxOutput,
  inputPrice: over?.inputPrice ?? base.inputPrice,
  cachedPrice: over?.cachedPrice ?? base.cachedPrice,
  outputPrice: over?.outputPrice ?? base.outputPrice,
});

/** A model's limits and prices. The provider's listing wins over the vendor's published figures. */
export async function defaultProfile(kind: ProviderKind, name: string, listed: ListedModel[]) {
  return overlay(
    await publishedProfile(kind, name),
    listed.find((model) => model.name === name),
  );
}

/** The limits and prices of `provider:model`; an owner's figures win. It may ask the provider, so call it outside a transaction. */
export async function profileOf(model: string): Promise<ModelProfile> {
  const { connection, name } = await requireModel(model);
  const defaults = await defaultProfile(connection.kind, name, await modelsOf(connection).catch(() => []));
  return overlay(defaults, await db().modelProfile.findUnique({ where: { model } }));
}
