import { recordActivity } from "@/lib/accounts/record-activity";
import type { ArgsOf } from "@/lib/core/api/contract";
import type { Context } from "@/lib/core/api/operation";
import { db, transaction } from "@/lib/core/db/client";
import { execute } from "@/lib/core/db/sql";
import { AppError } from "@/lib/core/errors";
import { hideSecrets } from "@/lib/core/log";
import { normalizeBaseUrl } from "./addresses";
import type * as contracts from "./contracts";
import { sealCredentials } from "./credentials";
import { findProviders } from "./find-providers";
import { providerLabel } from "./presets";

const ONLY_BEDROCK = "region: Bedrock needs one, and no other provider takes one.";

export async function listProviders() {
  const items = (await findProviders()).map(({ id, kind, baseUrl, region, source, key }) => ({
    id,
    kind,
    region,
    source,
    key,
    label: providerLabel(id),
    baseUrl: hideSecrets(baseUrl),
  }));
  return { items };
}

export async function describeProvider(id: string) {
  const provider = (await listProviders()).items.find((candidate) => candidate.id === id);
  if (!provider) throw new AppError("not_found", `There is no provider "${id}".`);
  return provider;
}

async function requireStored(id: string) {
  const provider = await describeProvider(id);
  if (provider.source === "environment")
    throw new AppError("conflict", `${id} is set in the server's environment. Change it there.`);
  return provider;
}

export function createProvider({ actor }: Context, input: ArgsOf<typeof contracts.createProvider>) {
  const { id, kind, region } = input;
  if ((kind === "bedrock") !== Boolean(region)) throw new AppError("invalid", ONLY_BEDROCK);
  const baseUrl = normalizeBaseUrl(kind, input.baseUrl);
  return transaction(async () => {
    const data = { id, kind, baseUrl, region, ...sealCredentials(kind, input) };
    const taken = (await findProviders()).some((provider) => provider.id === id);
    if (taken || !(await db().provider.createMany({ data, skipDuplicates: true })).count)
      throw new AppError("conflict", `There is a provider "${id}" already. Choose another name.`);
    await recordActivity(actor, {
      type: "provider.added",
      summary: `added the provider ${id} at ${new URL(baseUrl).host}`,
    });
    return describeProvider(id);
  });
}

/** A key is only ever sent to the address that it was entered for. */
export function updateProvider({ actor }: Context, input: ArgsOf<typeof contracts.updateProvider>) {
  const { id, region } = input;
  return transaction(async () => {
    await execute`SELECT 1 FROM "Provider" WHERE id = ${id} FOR UPDATE`;
    const before = await requireStored(id);
    const baseUrl = normalizeBaseUrl(before.kind, input.baseUrl ?? before.baseUrl);
    if (region && before.kind !== "bedrock") throw new AppError("invalid", ONLY_BEDROCK);
    const moved = baseUrl !== before.baseUrl;
    const replacesKey = moved || (input.apiKey ?? input.accessKeys ?? input.serviceAccount) !== undefined;
    if (!replacesKey && (region ?? before.region) === before.region) return before;
    const data = { baseUrl, region, ...(replacesKey && sealCredentials(before.kind, input)) };
    await db().provider.update({ where: { id }, data });
    const summary = moved
      ? `moved the provider ${id} to ${new URL(baseUrl).host}`
      : `changed the ${replacesKey ? "key" : "region"} of the provider ${id}`;
    await recordActivity(actor, { type: "provider.changed", summary });
    return describeProvider(id);
  });
}

export function deleteProvider({ actor }: Context, { id }: { id: string }) {
  return transaction(async () => {
    await requireStored(id);
    await db().provider.deleteMany({ where: { id } });
    await db().modelProfile.deleteMany({ where: { model: { startsWith: `${id}:` } } });
    await recordActivity(actor, { type: "provider.removed", summary: `removed the provider ${id}` });
    return {};
  });
}
