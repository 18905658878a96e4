import { recordActivity } from "@/lib/accounts/record-activity";
import type { ProjectContext } from "@/lib/core/api/operation";
import { db, transaction } from "@/lib/core/db/client";
import { listCheckout } from "./files/checkout";
import { requireReadableFolder } from "./readable-folder";

export async function getCheckout({ project }: ProjectContext) {
  const folder = (await db().checkout.findUnique({ where: { projectId: project.id } }))?.folder ?? null;
  return { folder, files: folder ? (await listCheckout(folder)).length : 0 };
}

export async function linkCheckout(context: ProjectContext, input: { folder: string | null }) {
  const { id: projectId, name } = context.project;
  const folder = input.folder && requireReadableFolder(input.folder);
  await transaction(async () => {
    if (folder)
      await db().checkout.upsert({ where: { projectId }, create: { projectId, folder }, update: { folder } });
    else await db().checkout.deleteMany({ where: { projectId } });
    // Not the project's own activity, whose readers need not know the server's paths.
    const summary = folder ? `let the agents of ${name} read ${folder}` : `unlinked the checkout of ${name}`;
    await recordActivity(context.actor, { type: "tools.checkout_changed", summary });
  });
  return getCheckout(context);
}
