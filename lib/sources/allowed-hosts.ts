import { recordActivity } from "@/lib/accounts/record-activity";
import type { Author } from "@/lib/core/actor";
import { transaction } from "@/lib/core/db/client";
import { readSetting, writeSetting } from "@/lib/core/db/settings";

const key = "tools.allowedHosts";

export async function allowedHosts(): Promise<string[]> {
  return ((await readSetting(key)) as string[] | undefined) ?? [];
}

export function saveAllowedHosts(author: Author, hosts: string[]) {
  const value = [...new Set(hosts)];
  return transaction(async () => {
    await writeSetting(key, value);
    const summary = `set the private hosts that agents may fetch to ${value.join(", ") || "none"}`;
    await recordActivity(author, { type: "tools.hosts_changed", summary });
    return { hosts: value };
  });
}
