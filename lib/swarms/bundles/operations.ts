import type { ArgsOf } from "@/lib/core/api/contract";
import { implement, type ProjectContext } from "@/lib/core/api/operation";
import { resolveSwarm } from "../resolve-swarm";
import { buildBundle } from "./build-bundle";
import { downloadBundle, previewBundle } from "./contracts";
import { zipBundle } from "./zip-bundle";

async function loadBundle({ project }: ProjectContext, input: ArgsOf<typeof previewBundle>) {
  const { swarm } = await resolveSwarm(project, input.swarm, input.version);
  const board = input.board ? { url: input.board, project: project.slug } : undefined;
  return buildBundle(swarm, input.platform, { board });
}

export const operations = [
  implement(previewBundle, loadBundle),
  implement(downloadBundle, async (context, input) => {
    const bundle = await loadBundle(context, input);
    return {
      name: `${bundle.swarm}-${bundle.platform}.zip`,
      type: "application/zip",
      body: await zipBundle(bundle),
    };
  }),
];
