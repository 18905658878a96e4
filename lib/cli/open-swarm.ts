import fs from "node:fs";
import { AppError } from "@/lib/core/errors";
import { decodeSwarmFile } from "@/lib/swarms/decode-swarm-file";
import { readSwarm } from "@/lib/swarms/parse-swarm";
import { findPreset, PRESETS } from "@/lib/swarms/presets";
import { MAX_SWARM_BYTES, type Swarm } from "@/lib/swarms/schema";

/** The swarm that a command names: a file if there is one, else a preset. */
export function openSwarm(name: string): Swarm {
  const stats = fs.statSync(name, { throwIfNoEntry: false });
  if (stats && !stats.isDirectory()) {
    if (stats.size > MAX_SWARM_BYTES)
      throw new AppError(
        "too_large",
        `${name} is over ${MAX_SWARM_BYTES / 1024} kB, the most for a swarm file.`,
      );
    return readSwarm(decodeSwarmFile(fs.readFileSync(name), name), name);
  }
  const preset = findPreset(name);
  if (preset) return preset;
  const presets = PRESETS.map((swarm) => swarm.name).join(", ");
  throw new AppError("not_found", `"${name}" is neither a swarm file nor a preset (${presets}).`);
}
