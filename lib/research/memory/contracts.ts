import { z } from "zod";
import { defineOperation, inTask, listOf, nothing } from "@/lib/core/api/contract";
import { acceptedFactSchema } from "@/lib/tfw/types";

const words = z.string().min(1).max(50_000);

export const listAcceptedFacts = defineOperation({
  name: "listAcceptedFacts",
  summary: "List the facts of a task that people have accepted",
  method: "GET",
  path: "/projects/{project}/tasks/{task}/accepted-facts",
  role: "viewer",
  mcp: true,
  input: inTask,
  output: listOf(acceptedFactSchema.extend({ path: z.string() })),
});

// Neither change is an MCP tool: only people accept.

export const acceptFact = defineOperation({
  name: "acceptFact",
  summary: "Accept a fact candidate, in the task's ACCEPTED.md, so that related tasks' agents are told of it",
  method: "POST",
  path: "/projects/{project}/tasks/{task}/accepted-facts",
  role: "editor",
  input: inTask.extend({
    iteration: z.int32().min(0),
    id: z.string().max(100).describe("The candidate's, such as FC1"),
    text: words.describe("Its words as you read them; refused if they have changed"),
  }),
  output: nothing,
});

export const withdrawFact = defineOperation({
  name: "withdrawFact",
  summary: "Withdraw the acceptance of a fact",
  method: "POST",
  path: "/projects/{project}/tasks/{task}/accepted-facts/withdrawals",
  role: "editor",
  input: inTask.extend({ text: words.describe("As listAcceptedFacts gives it") }),
  output: nothing,
});
