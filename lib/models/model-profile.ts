import { db } from "@/lib/core/db/client";
import { columns } from "@/lib/core/db/columns";
import { Prisma } from "@/lib/core/db/generated/client";
import { query } from "@/lib/core/db/sql";
import { findListed, type ListedModel } from "./call/listing/listed-model";
import { publishedProfile } from "./call/published-profile";
import type { ModelFigures, ModelProfile, ProviderKind } from "./call/types";
import { admitModel } from "./find-providers";
import { listingOf } from "./listings";
import { withOwnFigures } from "./own-figures";
import { splitModel } from "./presets";

const FIGURES = columns(Prisma.ModelProfileScalarFieldEnum, "model");

/** A model's limits and prices. The provider's listing wins over the vendor's published figures. */
export async function defaultProfile(
  kind: ProviderKind,
  name: string,
  models: ListedModel[],
): Promise<ModelProfile> {
  const listed = findListed(models, name);
  const published = await publishedProfile(kind, listed?.deploys ?? name);
  return {
    ...published,
    ...listed?.prices,
    contextWindow: listed?.contextWindow ?? published.contextWindow,
    maxOutput: listed?.maxOutput ?? published.maxOutput,
  };
}

/** What an owner has entered about a provider's models, by their names. */
export async function ownFigures(provider: string): Promise<Map<string, ModelFigures>> {
  const rows = await db().modelProfile.findMany({ where: { model: { startsWith: `${provider}:` } } });
  return new Map(rows.map((row) => [splitModel(row.model).name, row]));
}

/** The limits and prices of `provider:model`; an owner's figures win. It may ask the provider, so call it outside a transaction. */
export async function profileOf(model: string): Promise<ModelProfile> {
  const { connection, name } = await admitModel(model);
  const listing = await listingOf(connection).catch(() => undefined);
  const defaults = await defaultProfile(connection.kind, name, listing?.models ?? []);
  const [own] = await query<ModelFigures>`SELECT ${FIGURES} FROM "ModelProfile" WHERE model = ${model}`;
  return own ? withOwnFigures(defaults, own) : defaults;
}
