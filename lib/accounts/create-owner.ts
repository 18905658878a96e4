import { hashPassword } from "better-auth/crypto";
import { recordActivity } from "./record-activity";
import { actorOf } from "@/lib/core/actor";
import { hasOwner, setupCode } from "./auth/setup";
import { isSameSecret } from "./auth/tokens";
import type { User } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";
import { changePeople, createUser, storePassword } from "./accounts";
import type { AuthRequests } from "./sign-in/requests";

const bare = (code: string) => code.replace(/^.*code=|[\s-]/gs, "").toLowerCase();

/** Takes the code however it was copied, the whole link included. */
export const isSetupCode = (code: string) => isSameSecret(bare(code), bare(setupCode()));

export async function createOwner({ code, name, email, password }: AuthRequests["setup"]): Promise<User> {
  if (!isSetupCode(code))
    throw new AppError(
      "forbidden",
      "That is not the set-up code. Copy the link that swarmboard printed at its start.",
    );
  const passwordHash = await hashPassword(password);
  return changePeople(async () => {
    if (await hasOwner()) throw new AppError("conflict", "This board has an owner already. Sign in instead.");
    const owner = await createUser({ name, email, role: "owner" });
    await storePassword(owner.id, passwordHash);
    await recordActivity(actorOf(owner), { type: "member.joined", summary: "set up the board as its owner" });
    return owner;
  });
}
