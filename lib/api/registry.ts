import { operations as agents } from "@/lib/agents/operations";
import { operations as backup } from "@/lib/backup/operations";
import { operations as bundles } from "@/lib/bundles/operations";
import { operations as experiments } from "@/lib/experiments/operations";
import { operations as files } from "@/lib/files/operations";
import { operations as hypotheses } from "@/lib/hypotheses/operations";
import { operations as notifications } from "@/lib/notifications/operations";
import { operations as outside } from "@/lib/outside/operations";
import { operations as people } from "@/lib/people/operations";
import { operations as projects } from "@/lib/projects/operations";
import { operations as providers } from "@/lib/providers/operations";
import { operations as gates } from "@/lib/reviews/gates/operations";
import { operations as comments } from "@/lib/reviews/operations";
import { operations as runs } from "@/lib/runs/operations";
import { operations as space } from "@/lib/space/operations";
import { operations as swarms } from "@/lib/swarms/operations";
import { swarmFileWarnings } from "@/lib/swarms/parse-stored-swarm";
import { operations as tasks } from "@/lib/tasks/operations";
import { operations as tools } from "@/lib/tools/operations";
import type { Operation } from "./operation";

/** Every operation. REST, OpenAPI and MCP all derive from this list. */
export const operations: Operation[] = [
  projects,
  files(swarmFileWarnings),
  tasks,
  hypotheses,
  space,
  swarms,
  bundles,
  providers,
  tools,
  runs,
  agents,
  outside,
  gates,
  comments,
  experiments,
  people,
  notifications,
  backup,
].flat();
