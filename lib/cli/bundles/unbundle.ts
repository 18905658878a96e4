import { readPickedFiles } from "@/lib/swarms/bundles/disk/read-picked-files";
import { importSwarms } from "@/lib/swarms/bundles/import/import-swarms";
import { AppError } from "@/lib/core/errors";
import { rewriteYaml } from "@/lib/swarms/design/rewrite-yaml";
import { tell } from "../output";

export async function unbundle(paths: string[], { name }: { name?: string }): Promise<void> {
  const { found, warnings } = importSwarms(await readPickedFiles(paths), name);
  const chosen =
    found.find(({ swarm }) => swarm.name === name) ?? (found.length === 1 ? found[0] : undefined);
  if (!chosen) {
    const names = found.map(({ swarm }) => swarm.name).join(", ");
    throw new AppError("invalid", `There are several swarms here: ${names}. Choose one with --name.`);
  }
  const others = found
    .filter((other) => other !== chosen)
    .map(({ swarm, from }) => `The swarm ${swarm.name} (from ${from}) is also here, and is not printed.`);
  for (const warning of [...warnings, ...others, ...chosen.warnings]) tell(`warning: ${warning}`);
  process.stdout.write(rewriteYaml(chosen.source, { ...chosen.swarm, name: name ?? chosen.swarm.name }));
}
