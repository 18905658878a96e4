import { db } from "@/lib/core/db/client";
import { RUNNERS } from "../runners";
import { modelApi } from "../runners/api/runner";
import type { Caller } from "../runners/runner";
import { LISTED } from "../purposes";

export async function listModels(caller: Caller) {
  const offers = RUNNERS.map(async (runner) =>
    ((await runner.offers?.(caller)) ?? []).map((offer) => ({ ...offer, isProvider: runner === modelApi })),
  );
  const items = (await Promise.all(offers)).flat();
  if (!items.length) return { items, lastUsed: null };
  const last = await db().run.findFirst({
    where: {
      projectId: caller.project.id,
      ...LISTED,
      OR: items.map(({ id }) => ({ model: { startsWith: `${id}:` } })),
    },
    orderBy: { id: "desc" },
    select: { model: true },
  });
  return { items, lastUsed: last?.model ?? null };
}
