import { z } from "zod";
import { defineOperation, inTask, nothing } from "@/lib/core/api/contract";
import { restsOnSchema } from "@/lib/tfw/types";

export const MAX_DECISION = 10_000;

const seen = z.object({
  revision: z.int().min(0).describe("Of DECISION.md; 0 where there is none"),
  verdicts: z.array(restsOnSchema).max(2000).optional().describe("The verdicts that the person has seen"),
});
export type SeenDecision = z.infer<typeof seen>;

// Neither is an MCP tool: only people decide.

export const recordDecision = defineOperation({
  name: "recordDecision",
  summary: "Record or change a task's decision, in DECISION.md, with the verdicts that it rests on",
  method: "PUT",
  path: "/projects/{project}/tasks/{task}/decision",
  role: "editor",
  input: inTask.extend({
    text: z.string().trim().min(1, "Say what you have decided").max(MAX_DECISION),
    revisitOn: z.iso.date("Write the date like 2027-03-01").optional(),
    revisitWhen: z
      .string()
      .trim()
      .max(500)
      .regex(/^[^\r\n]*$/, "Keep it to one line")
      .optional()
      .describe("A condition, such as: when load doubles"),
    refreshSources: z
      .boolean()
      .optional()
      .describe("Fetch its web sources weekly. By default as before, or true"),
    basedOn: seen.default({ revision: 0 }).describe("Anything that has changed since is a conflict"),
  }),
  output: z.object({ revision: z.int() }),
});

export const setDecisionRefresh = defineOperation({
  name: "setDecisionRefresh",
  summary: "Switch the weekly refresh of the web sources under a task's decision on or off",
  method: "PUT",
  path: "/projects/{project}/tasks/{task}/decision/refresh",
  role: "editor",
  input: inTask.extend({ enabled: z.boolean() }),
  output: nothing,
});
