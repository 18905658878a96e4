import type { Role } from "@/lib/core/actor";
import { createInvitation } from "@/lib/accounts/contracts";
import { print, tell } from "./output";
import { boardUrl, remote } from "./remote";

export async function invite(email: string, { role }: { role: Role }): Promise<void> {
  const { path, expiresAt } = await remote().call(createInvitation, { email, role });
  print(boardUrl() + path);
  tell(`Pass it on. It works once, for whoever has it, until ${expiresAt.slice(0, 10)}.`);
}
