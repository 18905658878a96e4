import { useMemo } from "react";
import type { Board } from "@/lib/swarms/bundles/board";
import { buildBundle } from "@/lib/swarms/bundles/build-bundle";
import { checkSwarm } from "@/lib/swarms/problems/check-swarm";
import type { Platform, Swarm } from "@/lib/swarms/schema";

/** Built in the browser, by the code that the server and the CLI use. With errors there is no bundle. */
export function useBundle(swarm: Swarm, platform: Platform, board?: Board) {
  return useMemo(() => {
    const errors = checkSwarm(swarm, platform).problems.filter(({ severity }) => severity === "error");
    return { errors, bundle: errors.length ? undefined : buildBundle(swarm, platform, { board }) };
  }, [swarm, platform, board]);
}
