import { z } from "zod";
import { defineOperation, inProject, nothing } from "@/lib/core/api/contract";

const PROGRAM_IDS = ["claude-code", "codex"] as const;
export type ProgramId = (typeof PROGRAM_IDS)[number];

export const getAgentGrant = defineOperation({
  name: "getAgentGrant",
  summary: "Show which agent CLIs may run this project's stages on the server, and where",
  method: "GET",
  path: "/projects/{project}/agent-grant",
  role: "owner",
  input: inProject,
  output: z.object({
    folder: z.string().nullable(),
    programs: z.array(
      z.object({
        id: z.enum(PROGRAM_IDS),
        title: z.string(),
        granted: z.boolean(),
        confined: z
          .boolean()
          .describe("Whether it can read the folder alone; if not, only owners may use it"),
        problem: z.string().nullable().describe("Why this server could not start it"),
      }),
    ),
  }),
});

export const setAgentGrant = defineOperation({
  name: "setAgentGrant",
  summary: "Let agent CLIs run this project's stages in a folder on the server, or stop them",
  method: "PUT",
  path: "/projects/{project}/agent-grant",
  role: "owner",
  input: inProject.extend({
    programs: z.array(z.enum(PROGRAM_IDS)).max(10).describe("An empty list withdraws the grant"),
    folder: z
      .string()
      .trim()
      .max(1000)
      .default("")
      .describe("An absolute path on the server. Without one, each stage gets an empty folder"),
  }),
  output: nothing,
});
