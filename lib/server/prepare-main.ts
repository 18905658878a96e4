import { setupLink } from "@/lib/accounts/auth/setup";
import { upgrade } from "./backup/upgrade";
import { databaseUrl } from "@/lib/core/db/client";
import { env } from "@/lib/core/env";
import { answerParent } from "@/lib/core/processes/run-as-child";
import { bootstrap } from "./bootstrap";
import { warnOfOtherKey } from "./check-key";

// In a process of its own, so that the supervisor does not keep all this code in memory for good.
await answerParent(async () => {
  await upgrade(databaseUrl());
  await warnOfOtherKey();
  await bootstrap();
  return setupLink(env.publicUrl());
});
