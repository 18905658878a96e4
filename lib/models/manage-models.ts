import { recordActivity } from "@/lib/accounts/record-activity";
import type { ArgsOf } from "@/lib/core/api/contract";
import type { Context } from "@/lib/core/api/operation";
import { db, transaction } from "@/lib/core/db/client";
import { messageOf } from "@/lib/core/errors";
import { listModels } from "./call/list-models";
import { UNKNOWN_PROFILE } from "./call/types";
import type * as contracts from "./contracts";
import { requireProvider } from "./find-providers";
import { describeProvider } from "./manage-providers";
import { defaultProfile, ownFigures } from "./model-profile";

/** The provider's models, and those that an owner has described although it does not list them. */
export async function testProvider(id: string) {
  const { kind } = await describeProvider(id);
  const { listed, problem } = await requireProvider(id)
    .then(listModels)
    .then(
      ({ models }) => ({ listed: models, problem: null }),
      (error: unknown) => ({ listed: [], problem: messageOf(error) }),
    );
  const own = await ownFigures(id);
  const names = [...new Set([...listed.map(({ name }) => name), ...own.keys()])].sort();
  const items = names.map(async (name) => ({
    name,
    defaults: await defaultProfile(kind, name, listed),
    own: own.get(name) ?? UNKNOWN_PROFILE,
  }));
  return { items: await Promise.all(items), problem };
}

export function saveModelProfile({ actor }: Context, input: ArgsOf<typeof contracts.saveModelProfile>) {
  const { id, name, ...profile } = input;
  const model = `${id}:${name}`;
  return transaction(async () => {
    await describeProvider(id);
    if (Object.values(profile).every((value) => value === null))
      await db().modelProfile.deleteMany({ where: { model } });
    else await db().modelProfile.upsert({ where: { model }, create: { model, ...profile }, update: profile });
    await recordActivity(actor, {
      type: "provider.changed",
      summary: `set the limits and prices of ${model}`,
    });
    return {};
  });
}
