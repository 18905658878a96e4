import { z } from "zod";
import {
  defineDownload,
  defineOperation,
  inProject,
  listOf,
  nothing,
  pageOf,
  paging,
} from "@/lib/core/api/contract";
import { verdictStatus } from "@/lib/research/hypotheses/contracts";
import { budget } from "@/lib/runs/schemas";
import { planInput } from "./plan";
import { estimate, experimentDetail, experimentSummary, measures, outcome } from "./schemas";

const inExperiment = inProject.extend({ experiment: z.string().describe("The experiment's id") });
const withPlan = inProject.extend(planInput.shape);

export const estimateExperiment = defineOperation({
  name: "estimateExperiment",
  summary: "Check an experiment's plan, and estimate what it would cost and could detect",
  method: "POST",
  path: "/projects/{project}/experiment-estimate",
  role: "editor",
  scope: "read",
  input: withPlan,
  output: estimate.extend({
    sensitivity: z.string().describe("What this many trials can detect, in a sentence"),
    smallestWinRate: z.number().nullable().describe("Null if no result could name a winner"),
    warnings: z.array(z.string()),
  }),
});

export const startExperiment = defineOperation({
  name: "startExperiment",
  summary: "Lock an experiment's plan and start its runs",
  method: "POST",
  path: "/projects/{project}/experiments",
  role: "editor",
  input: withPlan.extend({
    name: z
      .string()
      .trim()
      .max(200)
      .regex(/^[^\r\n]*$/, "must be one line")
      .optional(),
    budget: budget.optional().describe("For all runs and judges together"),
  }),
  output: experimentDetail,
});

export const listExperiments = defineOperation({
  name: "listExperiments",
  summary: "List a project's experiments, newest first",
  method: "GET",
  path: "/projects/{project}/experiments",
  role: "viewer",
  mcp: true,
  input: inProject.extend(paging),
  output: pageOf(experimentSummary),
});

export const getExperiment = defineOperation({
  name: "getExperiment",
  summary: "Get an experiment's plan and progress, and its report once it has ended",
  method: "GET",
  path: "/projects/{project}/experiments/{experiment}",
  role: "viewer",
  mcp: true,
  input: inExperiment,
  output: experimentDetail,
});

export const pauseExperiment = defineOperation({
  name: "pauseExperiment",
  summary: "Start nothing more for now; the runs under way finish",
  method: "POST",
  path: "/projects/{project}/experiments/{experiment}/pause",
  role: "editor",
  input: inExperiment,
  output: nothing,
});

export const resumeExperiment = defineOperation({
  name: "resumeExperiment",
  summary:
    "Go on with a paused experiment, and do again what a fault has blocked; with another budget if wanted",
  method: "POST",
  path: "/projects/{project}/experiments/{experiment}/resume",
  role: "editor",
  input: inExperiment.extend({ budget: budget.optional() }),
  output: nothing,
});

export const stopExperiment = defineOperation({
  name: "stopExperiment",
  summary: "End an experiment early; its report then names no winner",
  method: "POST",
  path: "/projects/{project}/experiments/{experiment}/stop",
  role: "editor",
  input: inExperiment,
  output: nothing,
});

export const deleteExperiment = defineOperation({
  name: "deleteExperiment",
  summary: "Delete an experiment that has ended, with its runs and votes; a report attached to a task stays",
  method: "DELETE",
  path: "/projects/{project}/experiments/{experiment}",
  role: "editor",
  input: inExperiment,
  output: nothing,
});

export const getBallot = defineOperation({
  name: "getBallot",
  summary: "Get the next two outputs for you to compare blind",
  method: "GET",
  path: "/projects/{project}/experiments/{experiment}/ballot",
  role: "reviewer",
  input: inExperiment.extend({
    pair: z
      .string()
      .optional()
      .describe("A pair that you have begun to read; it comes first until you vote on it"),
  }),
  output: z.object({
    remaining: z.int(),
    ballot: z
      .object({
        pair: z.string(),
        task: z.string(),
        brief: z.string().describe("What both were asked"),
        rubric: z.string(),
        a: z.string(),
        b: z.string(),
      })
      .nullable(),
  }),
});

export const castVote = defineOperation({
  name: "castVote",
  summary: "Say which of two outputs is better; a vote is final",
  method: "POST",
  path: "/projects/{project}/experiments/{experiment}/votes",
  role: "reviewer",
  input: inExperiment.extend({
    pair: z.string(),
    choice: z.enum(["A", "B", "TIE"]),
    reason: z.string().trim().max(2000).default(""),
  }),
  output: nothing,
});

export const unblindExperiment = defineOperation({
  name: "unblindExperiment",
  summary: "Give up voting in an experiment that has ended, to see which arm made which output",
  method: "POST",
  path: "/projects/{project}/experiments/{experiment}/unblind",
  role: "viewer",
  input: inExperiment,
  output: nothing,
});

const side = measures.extend({
  arm: z.string(),
  run: z.string().nullable(),
  status: z.string(),
  error: z.string().nullable(),
});

export const listExperimentPairs = defineOperation({
  name: "listExperimentPairs",
  summary: "List every pair with its runs and votes; refused while you may still vote",
  method: "GET",
  path: "/projects/{project}/experiments/{experiment}/pairs",
  role: "viewer",
  input: inExperiment,
  output: listOf(
    z.object({
      id: z.string(),
      task: z.string(),
      trial: z.int(),
      first: side,
      second: side,
      outcome: outcome.nullable(),
      votes: z.array(
        z.object({
          name: z.string(),
          outcome: outcome.nullable(),
          fault: z.string().nullable(),
          reason: z.string(),
        }),
      ),
    }),
  ),
});

export const exportExperiment = defineDownload({
  name: "exportExperiment",
  summary: "Download an ended experiment's report as Markdown, or its pairs as CSV",
  method: "GET",
  path: "/projects/{project}/experiments/{experiment}/export",
  role: "viewer",
  input: inExperiment.extend({ format: z.enum(["csv", "markdown"]).default("markdown") }),
});

export const attachExperiment = defineOperation({
  name: "attachExperiment",
  summary:
    "Put an experiment's report into a task, and cite it for a hypothesis; whoever is part-way through judging can vote no more",
  method: "POST",
  path: "/projects/{project}/experiments/{experiment}/evidence",
  role: "editor",
  input: inExperiment.extend({
    task: z.string(),
    hypothesis: z.string(),
    status: verdictStatus.optional().describe("By default its verdict stays as it is"),
  }),
  output: z.object({ path: z.string().describe("Where the report was saved") }),
});

export const addPlantedTasks = defineOperation({
  name: "addPlantedTasks",
  summary: "Add the example tasks with planted flaws to a project",
  method: "POST",
  path: "/projects/{project}/planted-tasks",
  role: "editor",
  input: inProject,
  output: z.object({ tasks: z.array(z.string()) }),
});
