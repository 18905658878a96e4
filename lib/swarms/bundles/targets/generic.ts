import { layoutOf } from "../layout";
import type { Target } from "./target";

/** Plain files for any agent that can read and write a repository. */
export const generic: Target = {
  entry(swarm) {
    const path = layoutOf(swarm).coordinator;
    return { path, command: `Read ${path} and follow it for this request:` };
  },
};
