import { z } from "zod";
import {
  defineOperation,
  inProject,
  listOf,
  nothing,
  pageOf,
  paging,
  timestamp,
} from "@/lib/core/api/contract";
import { CONTEXT_KINDS, CONTEXT_STATUSES } from "./compose/types";
import {
  DEPTHS,
  EXECUTIONS,
  MAX_SWARM_BYTES,
  stageSchema,
  SWARM_KINDS,
  swarmName,
  swarmSchema,
} from "./schema";

const inSwarm = inProject.extend({ swarm: z.string().max(200).describe("The swarm's name") });
const version = z.int32().positive();
const source = z.string().max(MAX_SWARM_BYTES).describe("The swarm file's text, YAML or JSON");
const note = z.string().trim().max(500).optional().describe("What changed, and why");
const problems = z
  .array(z.object({ line: z.int(), message: z.string() }))
  .describe("Why the file cannot be read");
const saved = z.object({ name: z.string(), version, changed: z.boolean() });

const baseVersion = z
  .int32()
  .min(0)
  .describe(
    "The version that you changed, or 0 for a new swarm; if it is not the latest, that is a conflict",
  );

const swarmSummary = z.object({
  name: z.string(),
  version: version.nullable().describe("Null for a preset that the project has not saved"),
  kind: z.enum(SWARM_KINDS),
  description: z.string().nullable(),
  execution: z.enum(EXECUTIONS).nullable(),
  depth: z.enum(DEPTHS).nullable(),
  stages: z.array(z.object({ id: z.string(), mindset: z.string() })),
  problem: z.string().nullable().describe("Why it cannot run"),
  updatedAt: timestamp.nullable(),
});
export type SwarmSummary = z.output<typeof swarmSummary>;

export const listSwarms = defineOperation({
  name: "listSwarms",
  summary: "List a project's swarms, then the presets",
  method: "GET",
  path: "/projects/{project}/swarms",
  role: "viewer",
  mcp: true,
  input: inProject,
  output: listOf(swarmSummary),
});

export const getSwarm = defineOperation({
  name: "getSwarm",
  summary: "Get a version of a swarm, or a preset",
  method: "GET",
  path: "/projects/{project}/swarms/{swarm}",
  role: "viewer",
  mcp: true,
  input: inSwarm.extend({ version: version.optional().describe("By default the latest") }),
  output: z.object({
    name: z.string(),
    version: swarmSummary.shape.version,
    path: z.string().describe("Its file in the project"),
    source: z.string(),
    swarm: swarmSchema.nullable(),
    problems,
  }),
});
export type StoredSwarm = z.output<typeof getSwarm.output>;

export const saveSwarm = defineOperation({
  name: "saveSwarm",
  summary: "Save a new version of a swarm, or a new swarm",
  method: "PUT",
  path: "/projects/{project}/swarms/{swarm}",
  role: "editor",
  input: inProject.extend({ swarm: swarmName, source, baseVersion, note }),
  output: saved,
});

export const deleteSwarm = defineOperation({
  name: "deleteSwarm",
  summary: "Delete a swarm's file; its versions stay, and saving under the name again continues them",
  method: "DELETE",
  path: "/projects/{project}/swarms/{swarm}",
  role: "editor",
  input: inSwarm.extend({
    baseVersion: baseVersion
      .optional()
      .describe("The version that you saw; if it is not the latest, that is a conflict"),
  }),
  output: nothing,
});

export const listSwarmVersions = defineOperation({
  name: "listSwarmVersions",
  summary: "List a swarm's versions, newest first",
  method: "GET",
  path: "/projects/{project}/swarms/{swarm}/versions",
  role: "viewer",
  input: inSwarm.extend(paging),
  output: pageOf(
    z.object({
      version,
      note: z.string().nullable(),
      origin: z.string().describe("edit, import or sync"),
      authorName: z.string(),
      createdAt: timestamp,
    }),
  ),
});

export const restoreSwarmVersion = defineOperation({
  name: "restoreSwarmVersion",
  summary: "Save an earlier version again as the latest",
  method: "POST",
  path: "/projects/{project}/swarms/{swarm}/versions/{version}/restore",
  role: "editor",
  input: inSwarm.extend({ version, baseVersion }),
  output: saved,
});

export const listMindsets = defineOperation({
  name: "listMindsets",
  summary: "List Mindsets to reuse, each in its stage: those of your projects' swarms, then the presets'",
  method: "GET",
  path: "/mindsets",
  role: "viewer",
  input: nothing,
  output: listOf(
    z.object({
      stage: stageSchema,
      swarm: z.string(),
      project: z.string().nullable().describe("Null for a preset"),
    }),
  ),
});

export const stageSample = z.object({
  item: z
    .string()
    .trim()
    .min(1)
    .max(5000)
    .optional()
    .describe("For a stage with each; by default the first that the task gives"),
  objection: z
    .string()
    .trim()
    .min(1)
    .max(20_000)
    .optional()
    .describe("For a stage in a loop: makes it round 2, after this objection"),
});

export const previewStage = defineOperation({
  name: "previewStage",
  summary: "Compose a stage's first request for a task, without running it",
  method: "POST",
  path: "/projects/{project}/stage-preview",
  role: "viewer",
  scope: "read",
  input: inProject.extend({
    source,
    stage: z.string().describe("The stage's id"),
    task: z.string().optional().describe("Its latest stage files stand in for the stage's inputs"),
    phase: z.string().max(500).optional(),
    sample: stageSample.default({}),
  }),
  output: z.object({
    system: z.string(),
    message: z.string(),
    tokens: z.int().describe("An estimate, for both"),
    items: z.array(
      z.object({
        kind: z.enum(CONTEXT_KINDS),
        source: z.string(),
        path: z.string().optional(),
        status: z.enum(CONTEXT_STATUSES),
        text: z.string(),
        size: z.int(),
        reason: z.string().optional(),
      }),
    ),
  }),
});
