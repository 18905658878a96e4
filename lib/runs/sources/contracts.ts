import { z } from "zod";
import { defineOperation } from "@/lib/core/api/contract";
import { checkCitations, listCitations } from "@/lib/research/evidence/contracts";
import { inStage } from "../contracts";

export const listAttemptCitations = defineOperation({
  name: "listAttemptCitations",
  summary:
    "List the citations in a stage's output, each checked against the task's source or the run's own page",
  method: "GET",
  path: "/runs/{run}/stages/{stage}/citations",
  role: "viewer",
  mcp: true,
  input: inStage.extend({ attempt: z.int32().positive().optional().describe("By default the latest") }),
  output: listCitations.output.extend({ attempt: z.int() }),
});

export const checkRunCitations = defineOperation({
  name: "checkRunCitations",
  summary: "Check the citations in a text as a run would, against the pages that only the run holds too",
  method: "POST",
  path: "/runs/{run}/citations/check",
  role: "viewer",
  scope: "read",
  input: inStage.pick({ run: true }).extend({ text: checkCitations.input.shape.text }),
  output: checkCitations.output,
});
