import { z } from "zod";
import { defineOperation } from "@/lib/core/api/contract";
import { listCitations, readPassage } from "@/lib/research/evidence/contracts";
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

export const readRunPassage = defineOperation({
  name: "readRunPassage",
  summary: "Find a quotation in a source as a run sees it, the pages that only the run holds included",
  method: "POST",
  path: "/runs/{run}/citations/passage",
  role: "viewer",
  scope: "read",
  input: readPassage.input.omit({ project: true, task: true }).extend({ run: inStage.shape.run }),
  output: readPassage.output,
});
