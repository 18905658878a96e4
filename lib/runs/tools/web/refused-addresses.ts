import { recordActivity } from "@/lib/accounts/record-activity";
import type { UseCase } from "@/lib/core/api/operation";
import { db, transaction } from "@/lib/core/db/client";
import { execute } from "@/lib/core/db/sql";
import { AppError } from "@/lib/core/errors";
import { routes } from "@/lib/core/routes";
import type * as contracts from "../contracts";
import { webAddress } from "@/lib/sources/address";
import { addressHash } from "./given-addresses";

export const listRefusedAddresses: UseCase<typeof contracts.listRefusedAddresses> = async (
  { project },
  { run, stage },
) => {
  const refused = await db().refusedAddress.findMany({
    where: { runId: run, stageId: stage },
    orderBy: { createdAt: "asc" },
  });
  const given = await db().givenAddress.findMany({
    where: { projectId: project.id, hash: { in: refused.map(({ hash }) => hash) } },
  });
  const allowedBy = new Map(given.map((address) => [address.hash, address.allowedBy]));
  return { items: refused.map(({ url, hash }) => ({ url, allowedBy: allowedBy.get(hash) ?? null })) };
};

export const allowAddress: UseCase<typeof contracts.allowAddress> = (
  { actor, project },
  { run, stage, url },
) =>
  transaction(async () => {
    const hash = addressHash(webAddress(url) ?? url);
    const refused = await db().refusedAddress.findFirst({
      where: { runId: run, stageId: stage, hash },
      include: { run: { select: { taskId: true } } },
    });
    if (!refused) throw new AppError("not_found", "This stage was not refused that address.");
    const changed = await execute`
      INSERT INTO "GivenAddress" AS given ("projectId", hash, "allowedBy") VALUES (${project.id}, ${hash}, ${actor.name})
      ON CONFLICT ("projectId", hash) DO UPDATE SET "allowedBy" = excluded."allowedBy" WHERE given."allowedBy" IS NULL`;
    if (changed)
      await recordActivity(actor, {
        type: "tools.address_allowed",
        // The rest of the address may be private, and a summary goes to webhooks.
        summary: `let agents open an address at ${new URL(refused.url).host}`,
        href: routes.run(project.slug, run, stage),
        projectId: project.id,
        taskId: refused.run.taskId,
      });
    return {};
  });
