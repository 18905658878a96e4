import { seal, unseal } from "@/lib/accounts/auth/seal";
import { recordActivity } from "@/lib/accounts/record-activity";
import type { ArgsOf } from "@/lib/core/api/contract";
import type { Context } from "@/lib/core/api/operation";
import { db, transaction } from "@/lib/core/db/client";
import { lockName } from "@/lib/core/db/locks";
import { AppError } from "@/lib/core/errors";
import type * as contracts from "./contracts";
import { SERVICES, type SearchKind } from "./kinds";

const TEST_QUERY = "climate";

export interface Service extends contracts.SearchService {
  apiKey?: string;
}

/** The board's search services, with their keys. */
export async function findServices(): Promise<Service[]> {
  const rows = await db().searchService.findMany({ orderBy: { subject: "desc" } });
  return rows.map(({ url, sealedKey, ...row }) => {
    const kind = row.kind as SearchKind;
    const apiKey = (sealedKey && unseal(sealedKey)) || undefined;
    const key = apiKey ? "set" : sealedKey ? "lost" : "none";
    return { kind, subject: SERVICES[kind].subject, url, key, apiKey };
  });
}

export const listSearchServices = async () => ({
  items: (await findServices()).map(({ apiKey, ...shown }) => shown),
});

/** A key is only ever sent to the address that it was entered for. */
export function saveSearchService({ actor }: Context, input: ArgsOf<typeof contracts.saveSearchService>) {
  const { kind, apiKey } = input;
  const { label, subject, key } = SERVICES[kind];
  const url = input.url.replace(/(?<!\/)\/+$/, "");
  return transaction(async () => {
    await lockName(`search service for ${subject}`);
    const before = (await findServices()).find((service) => service.subject === subject);
    if (before && before.kind !== kind)
      throw new AppError("conflict", `${SERVICES[before.kind].label} is set up already. Remove it first.`);
    const secret = apiKey ?? (before?.url === url ? before.apiKey : undefined);
    if (secret && key === "none") throw new AppError("invalid", `apiKey: ${label} takes none.`);
    if (!secret && key === "required")
      throw new AppError("invalid", `apiKey: ${label} needs one, and a new address needs it again.`);

    // A wait that the service asked for was for the old address or key.
    const isOther = before?.url !== url || before.apiKey !== secret;
    const data = { kind, url, sealedKey: secret ? seal(secret) : null, ...(isOther && { nextAt: null }) };
    await db().searchService.upsert({ where: { subject }, create: { subject, ...data }, update: data });
    const summary = `set up the search service ${label} at ${new URL(url).host}`;
    await recordActivity(actor, { type: "tools.search_saved", summary });
    return { kind, subject, url, key: secret ? ("set" as const) : ("none" as const) };
  });
}

const notSetUp = (kind: SearchKind) => new AppError("not_found", `${SERVICES[kind].label} is not set up.`);

export function deleteSearchService({ actor }: Context, { kind }: { kind: SearchKind }) {
  return transaction(async () => {
    if (!(await db().searchService.deleteMany({ where: { kind } })).count) throw notSetUp(kind);
    const summary = `removed the search service ${SERVICES[kind].label}`;
    await recordActivity(actor, { type: "tools.search_removed", summary });
    return {};
  });
}

export async function testSearchService({ signal }: Context, { kind }: { kind: SearchKind }) {
  const service = (await findServices()).find((candidate) => candidate.kind === kind);
  if (!service) throw notSetUp(kind);
  // Loaded on first use: the web app needs the adapters for nothing else.
  const { search } = await import("./search");
  return { results: (await search(service, { query: TEST_QUERY, signal })).length };
}
