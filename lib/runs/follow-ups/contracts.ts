import { z } from "zod";
import { defineOperation, inTask, pageOf, paging } from "@/lib/core/api/contract";
import { runStatus } from "../events";
import { budget, modelName, runSummary } from "../schemas";

export const MAX_QUESTION = 2000;

// Like every operation that starts a run and so spends money, this is no MCP tool.
export const askFollowUp = defineOperation({
  name: "askFollowUp",
  summary: "Ask a question about a task, to be answered from its own files by a run that changes no verdict",
  method: "POST",
  path: "/projects/{project}/tasks/{task}/follow-ups",
  role: "editor",
  input: inTask.extend({
    question: z.string().trim().min(1, "Type a question").max(MAX_QUESTION),
    model: modelName.optional().describe("provider:model, or hand. By default the task's last model"),
    budget: budget.optional(),
  }),
  output: runSummary,
});

const followUp = z.object({
  path: z.string().describe("Its file, which is written with the reply"),
  run: z.string().nullable().describe("Null for one that was imported"),
  status: runStatus,
  question: z.string(),
  askedBy: z.string(),
  askedAt: z.string(),
  iteration: z.int().nullable().describe("Where the ids in it are looked up first"),
  answeredBy: z.array(z.string()),
  reply: z.string().nullable().describe("A model's Markdown. listCitations checks its quotations anew"),
  problems: z.array(z.string()).describe("Why the reply cannot be taken as it stands"),
});
export type ListedFollowUp = z.infer<typeof followUp>;

export const listFollowUps = defineOperation({
  name: "listFollowUps",
  summary: "List a task's follow-up questions with their replies, newest first",
  method: "GET",
  path: "/projects/{project}/tasks/{task}/follow-ups",
  role: "viewer",
  mcp: true,
  input: inTask.extend(paging),
  output: pageOf(followUp).extend({
    model: z.string().nullable().describe("What a new question is put to by default"),
  }),
});
