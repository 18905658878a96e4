import type { Context } from "@/lib/core/api/operation";
import { visibleProjects } from "@/lib/accounts/auth/access";
import { db } from "@/lib/core/db/client";
import { readSwarmFiles } from "./list-swarms";
import { PRESETS } from "./presets";
import type { Mindset, Swarm } from "./schema";
import { SWARMS_FOLDER } from "./swarm-path";

const identityOf = ({ name, text, test }: Mindset) => JSON.stringify([name, text.trim(), test?.trim()]);

/** A Mindset joins the library by being saved in a swarm, so there is nothing to keep in step. */
export async function listMindsets({ actor }: Context) {
  const seen = new Set<string>();
  const newIn = ({ name, stages }: Swarm, project: string | null) =>
    stages.flatMap((stage) => {
      if (seen.has(identityOf(stage.mindset))) return [];
      seen.add(identityOf(stage.mindset));
      return { stage, swarm: name, project };
    });

  const builtIn = PRESETS.flatMap((preset) => newIn(preset, null));
  const projects = await db().project.findMany({
    where: {
      ...visibleProjects(actor),
      documents: { some: { path: { startsWith: SWARMS_FOLDER }, deletedAt: null } },
    },
    orderBy: { name: "asc" },
  });
  const own = [];
  for (const project of projects)
    for (const { swarm } of await readSwarmFiles(project.id))
      if (swarm) own.push(...newIn(swarm, project.name));
  return { items: [...own, ...builtIn] };
}
