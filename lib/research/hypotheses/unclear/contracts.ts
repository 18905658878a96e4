import { z } from "zod";
import { defineOperation, inProject, inTask, nothing, pageOf, paging } from "@/lib/core/api/contract";
import { verdictStatus } from "../contracts";

export const ANSWERS = { verdict: verdictStatus.options, outcome: ["survived", "eliminated"] } as const;
export const MAX_PROPOSALS = 50;

const answer = z.enum([...ANSWERS.verdict, ...ANSWERS.outcome]);
export type Answer = z.output<typeof answer>;

const address = z.object({
  kind: z.enum(["verdict", "outcome"]),
  iteration: z.int().nullable().describe("Null for the HL"),
  id: z.string().max(100).describe("The hypothesis or the configuration, such as H3 or C2"),
});

const version = z.string().max(100).describe("Differs whenever what the item says does");
const model = z.string().min(1).max(200).describe("provider:model");

const unclearItem = address.extend({
  task: z.object({ key: z.string(), title: z.string() }),
  subject: z.string().describe("The hypothesis's statement, or the configuration's choices"),
  guess: answer.nullable().describe("Null if the wording suggests nothing"),
  wording: z.string().describe("The author's words. Empty if a list of survivors only leaves it out"),
  evidence: z.string(),
  heading: z.string().describe("The heading that an outcome's words stand under"),
  path: z.string(),
  line: z.int(),
  version,
});
export type UnclearItem = z.output<typeof unclearItem>;

export const listUnclear = defineOperation({
  name: "listUnclear",
  summary: "List the verdicts and outcomes that are a guess or unknown, highest task key first",
  method: "GET",
  path: "/projects/{project}/unclear",
  role: "viewer",
  mcp: true,
  input: inProject.extend({
    task: z.string().optional().describe("One task's key; otherwise all that are not archived"),
    ...paging,
  }),
  output: pageOf(unclearItem),
});

const revisions = z.array(z.string().max(100)).min(1).max(20);

export const settleUnclear = defineOperation({
  name: "settleUnclear",
  summary: "Settle an unclear verdict or outcome, by writing the plain word before the author's own",
  method: "POST",
  path: "/projects/{project}/tasks/{task}/settlements",
  role: "editor",
  input: inTask.extend({
    ...address.shape,
    answer,
    basedOn: version.describe("The item's version as you read it. If it has another now, nothing is written"),
    proposedBy: model.optional().describe("The model whose proposal this accepts"),
  }),
  output: z.object({ revisions: revisions.describe("What it wrote, for undoing it") }),
});

export const undoSettlement = defineOperation({
  name: "undoSettlement",
  summary: "Take a settlement back, unless its line has changed since. Other changes to the file stay",
  method: "POST",
  path: "/projects/{project}/tasks/{task}/settlements/undo",
  role: "editor",
  input: inTask.extend({ ...address.shape, revisions }),
  output: nothing,
});

const proposal = z.object({
  version,
  answer: answer.nullable().describe("Null if the model could not tell"),
  reason: z.string(),
});
export type Proposal = z.output<typeof proposal>;

export const proposeAnswers = defineOperation({
  name: "proposeAnswers",
  summary: "Ask a model, in one call, what unclear verdicts and outcomes mean. No file changes",
  method: "POST",
  path: "/projects/{project}/unclear/proposals",
  role: "editor",
  input: inProject.extend({
    model,
    items: z
      .array(address.extend({ task: z.string() }))
      .min(1)
      .max(MAX_PROPOSALS),
  }),
  output: z.object({
    proposals: z.array(proposal).describe("For the items that the model's reply speaks of"),
    tokens: z.int(),
    cost: z.number().nullable().describe("In dollars; null if the model has no price"),
  }),
});
