import { operations as cliRunners } from "@/lib/runs/runners/cli/operations";
import { operations as backup } from "../backup/operations";
import { operations as briefs } from "@/lib/team/briefs/operations";
import { operations as bundles } from "@/lib/swarms/bundles/operations";
import { operations as experiments } from "@/lib/experiments/operations";
import { operations as transfer } from "@/lib/transfer/operations";
import { operations as hypotheses } from "@/lib/research/hypotheses/operations";
import { operations as decisions } from "@/lib/research/decisions/operations";
import { operations as memory } from "@/lib/research/memory/operations";
import { operations as evidence } from "@/lib/research/evidence/operations";
import { operations as team } from "@/lib/team/operations";
import { operations as editor } from "@/lib/runs/runners/editor/operations";
import { operations as accounts } from "@/lib/accounts/operations";
import { operations as projects } from "@/lib/projects/operations";
import { operations as documents } from "@/lib/projects/documents/operations";
import { operations as models } from "@/lib/models/operations";
import { operations as framing } from "@/lib/runs/framing/operations";
import { operations as gates } from "@/lib/runs/gates/operations";
import { operations as comments } from "@/lib/team/comments/operations";
import { operations as runs } from "@/lib/runs/operations";
import { operations as followUps } from "@/lib/runs/follow-ups/operations";
import { operations as runSources } from "@/lib/runs/sources/operations";
import { operations as sources } from "@/lib/sources/operations";
import { operations as search } from "@/lib/sources/search/operations";
import { operations as space } from "@/lib/research/space/operations";
import { operations as swarms } from "@/lib/swarms/operations";
import { swarmFileWarnings } from "@/lib/swarms/parse-stored-swarm";
import { operations as tasks } from "@/lib/projects/tasks/operations";
import { operations as tools } from "@/lib/runs/tools/operations";
import type { Operation } from "@/lib/core/api/operation";

/** Every operation. REST, OpenAPI and MCP all derive from this list. */
export const operations: Operation[] = [
  projects,
  documents(swarmFileWarnings),
  transfer(swarmFileWarnings),
  tasks,
  framing,
  hypotheses,
  evidence,
  decisions,
  memory,
  space,
  sources,
  swarms,
  bundles,
  models,
  tools,
  search,
  runs,
  followUps,
  runSources,
  cliRunners,
  editor,
  gates,
  comments,
  experiments,
  accounts,
  team,
  briefs,
  backup,
].flat();
