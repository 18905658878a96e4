import { recordActivity } from "@/lib/accounts/record-activity";
import type { ArgsOf } from "@/lib/core/api/contract";
import type { ProjectContext } from "@/lib/core/api/operation";
import { db, transaction } from "@/lib/core/db/client";
import { routes } from "@/lib/core/routes";
import { requireReadableFolder } from "@/lib/runs/tools/readable-folder";
import type * as contracts from "./contracts";
import { findBinary, notInstalled } from "./installation";
import { PROGRAMS } from "./programs";
import type { Program } from "./programs/program";

/** The folder in which an owner has allowed the program to run, if they have. It is empty if they named none. */
export async function grantedFolder(projectId: string, { id }: Program): Promise<string | undefined> {
  return (await db().agentGrant.findFirst({ where: { projectId, programs: { has: id } } }))?.folder;
}

export async function getAgentGrant({ project }: ProjectContext) {
  const grant = await db().agentGrant.findUnique({ where: { projectId: project.id } });
  return {
    folder: grant?.folder ?? null,
    programs: PROGRAMS.map((program) => ({
      ...program,
      granted: grant?.programs.includes(program.id) ?? false,
      problem: findBinary(program) ? null : notInstalled(program),
    })),
  };
}

export function setAgentGrant(
  { actor, project }: ProjectContext,
  input: ArgsOf<typeof contracts.setAgentGrant>,
) {
  const where = { projectId: project.id };
  const granted = PROGRAMS.filter(({ id }) => input.programs.includes(id));
  const grant = granted.length > 0 && {
    folder: input.folder && requireReadableFolder(input.folder),
    programs: granted.map(({ id }) => id),
  };
  return transaction(async () => {
    if (grant) await db().agentGrant.upsert({ where, create: { ...where, ...grant }, update: grant });
    else await db().agentGrant.deleteMany({ where });
    await recordActivity(actor, {
      ...where,
      type: "project.agents_changed",
      summary: `let ${granted.map(({ title }) => title).join(" and ") || "no agent CLI"} run stages of ${project.name}`,
      href: routes.projectSettings(project.slug),
    });
    return {};
  });
}
