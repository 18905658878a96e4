import { recordActivity } from "@/lib/accounts/record-activity";
import type { UseCase } from "@/lib/core/api/operation";
import { ACCESS_TOPIC } from "@/lib/accounts/auth/access";
import { db, transaction } from "@/lib/core/db/client";
import { lockName } from "@/lib/core/db/locks";
import { notify } from "@/lib/core/db/notify";
import type * as contracts from "./contracts";

export const deleteProject: UseCase<typeof contracts.deleteProject> = ({ actor, project }) =>
  transaction(async () => {
    await lockName(project.id);
    await db().project.deleteMany({ where: { id: project.id } });
    await recordActivity(actor, {
      type: "project.deleted",
      summary: `deleted the project ${project.name}`,
      projectId: project.id,
    });
    await notify(ACCESS_TOPIC);
    return {};
  });
