import fs from "node:fs";
import type { SwarmChoice } from "@/lib/runs/schemas";

/** A file travels with the request. A name is left to the board, where a project's own swarm hides a preset. */
export async function swarmChoiceOf(name: string): Promise<SwarmChoice> {
  const isFile = /[./\\]/.test(name) || fs.statSync(name, { throwIfNoEntry: false })?.isFile();
  if (!isFile) return { swarm: name };
  const swarm = (await import("./open-swarm")).openSwarm(name);
  return { swarm: swarm.name, swarmSource: JSON.stringify(swarm) };
}
