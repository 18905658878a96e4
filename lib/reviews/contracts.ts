import { z } from "zod";
import { defineOperation, inProject, listOf, nothing, timestamp } from "@/lib/api/contract";
import { body, heldComments, quote, said } from "@/lib/runs/comment-fields";
import { inStage, OUTPUT_BODY_BYTES } from "@/lib/runs/contracts";
import { answer } from "@/lib/runs/events";
import { stageId, swarmName } from "@/lib/swarms/schema";

const name = z.string().min(1).max(200);

const subject = z.object({
  path: z.string().min(1).max(4096).optional().describe("For a document"),
  run: name.optional().describe("With stage, for a stage's output"),
  stage: name.optional(),
  task: name.optional().describe("With hypothesis, for a hypothesis"),
  hypothesis: name.optional(),
  revision: z
    .int32()
    .positive()
    .optional()
    .describe("The document's revision or the stage's attempt; by default the latest"),
});
export type SubjectRef = z.infer<typeof subject>;

const comment = z.object({
  id: z.string(),
  authorId: z.string().nullable(),
  authorName: z.string(),
  body: z.string(),
  suggestion: z.string().nullable(),
  acceptedBy: z.string().nullable(),
  isHandover: z.boolean().describe("Whether it only hands the thread's question to someone"),
  createdAt: timestamp,
  editedAt: timestamp.nullable(),
});
export type CommentView = z.output<typeof comment>;

const thread = z.object({
  id: z.string(),
  runId: z.string().nullable().describe("Set if it was begun on a run's output"),
  revision: z.int().nullable().describe("The revision or attempt on which it was begun"),
  quote: z.string().nullable().describe("Null for a thread about the whole"),
  source: z.string().nullable().describe("The passage's Markdown, which a suggestion replaces"),
  place: z
    .object({ line: z.int(), quote })
    .nullable()
    .describe("Where the passage ends in the revision asked for, and how to find it"),
  outdated: z.boolean().describe("Whether the passage is missing from that revision"),
  question: z.string().nullable().describe("The agent's question, if the thread is about one"),
  assigneeId: z.string().nullable().describe("Who was last asked to answer that question"),
  resolvedBy: z.string().nullable(),
  comments: z.array(comment),
});
export type ThreadView = z.output<typeof thread>;

const inThread = inProject.extend({ thread: z.string() });
const inComment = inProject.extend({ comment: z.string() });
const created = z.object({ id: z.string(), href: z.string() });

export const listThreads = defineOperation({
  name: "listThreads",
  summary: "List the comment threads on a document, a stage's output or a hypothesis",
  method: "GET",
  path: "/projects/{project}/threads",
  role: "viewer",
  mcp: true,
  input: inProject.extend(subject.shape),
  output: listOf(thread),
});

export const startThread = defineOperation({
  name: "startThread",
  summary: "Comment on a document, a stage's output or a hypothesis, or on a passage of the first two",
  method: "POST",
  path: "/projects/{project}/threads",
  role: "reviewer",
  mcp: true,
  input: inProject.extend({ ...subject.shape, quote: quote.optional(), ...said }),
  output: created,
});

export const postComments = defineOperation({
  name: "postComments",
  summary: "Start several threads on a stage's output at once",
  method: "POST",
  path: "/runs/{run}/stages/{stage}/comments",
  role: "reviewer",
  maxBodyBytes: OUTPUT_BODY_BYTES,
  input: inStage.extend({ comments: heldComments }),
  output: listOf(created),
});

export const replyToThread = defineOperation({
  name: "replyToThread",
  summary: "Add a comment to a thread",
  method: "POST",
  path: "/projects/{project}/threads/{thread}/comments",
  role: "reviewer",
  mcp: true,
  input: inThread.extend(said),
  output: created,
});

export const resolveThread = defineOperation({
  name: "resolveThread",
  summary: "Resolve a thread, or reopen it",
  method: "PATCH",
  path: "/projects/{project}/threads/{thread}",
  role: "reviewer",
  input: inThread.extend({ resolved: z.boolean() }),
  output: nothing,
});

export const editComment = defineOperation({
  name: "editComment",
  summary: "Reword a comment of your own",
  method: "PATCH",
  path: "/projects/{project}/comments/{comment}",
  role: "reviewer",
  input: inComment.extend({
    body,
    baseBody: z
      .string()
      .optional()
      .describe("The wording that you edited. If it has changed, nothing is saved"),
  }),
  output: nothing,
});

export const deleteComment = defineOperation({
  name: "deleteComment",
  summary: "Delete a comment of your own, or as an owner anyone's; a thread goes with its last comment",
  method: "DELETE",
  path: "/projects/{project}/comments/{comment}",
  role: "reviewer",
  input: inComment,
  output: nothing,
});

export const acceptSuggestion = defineOperation({
  name: "acceptSuggestion",
  summary: "Apply a suggested edit to an output at its gate or, as an editor, to a document",
  method: "POST",
  path: "/projects/{project}/comments/{comment}/accept",
  role: "reviewer",
  input: inComment,
  output: nothing,
});

/** As a rule's swarm or stage, it stands for all of them. */
export const EVERY = "*";

const rule = z.object({
  approvals: z.int().min(1).max(20),
  approverIds: z
    .array(z.string())
    .max(200)
    .describe("Whose approval counts; empty for anyone who may review"),
  starterCounts: z.boolean().describe("Whether whoever started the run may approve"),
});
export type Rule = z.infer<typeof rule>;

export const DEFAULT_RULE: Rule = { approvals: 1, approverIds: [], starterCounts: true };

const gates = z.object({
  swarm: name.describe("A swarm's name, or * for all"),
  stage: name.describe("A stage's id, or * for all"),
});
const gateRule = gates.extend(rule.shape);
export type GateRule = z.infer<typeof gateRule>;

export const listGateRules = defineOperation({
  name: "listGateRules",
  summary: "List a project's rules for passing gates",
  method: "GET",
  path: "/projects/{project}/gate-rules",
  role: "viewer",
  input: inProject,
  output: listOf(gateRule),
});

/** A rule under a name that no swarm or stage can have, such as a stage's title, would guard nothing. */
const orEvery = (named: z.ZodString, what: string) =>
  name
    .refine(
      (text) => text === EVERY || named.safeParse(text).success,
      `must be * or a ${what}, in lower case`,
    )
    .describe(`A ${what}, or * for all`);

export const setGateRule = defineOperation({
  name: "setGateRule",
  summary: "Set how many approvals a gate takes, and from whom; it holds for waiting gates too",
  method: "PUT",
  path: "/projects/{project}/gate-rules",
  role: "owner",
  input: inProject.extend({
    ...gateRule.shape,
    swarm: orEvery(swarmName, "swarm's name"),
    stage: orEvery(stageId, "stage's id"),
  }),
  output: nothing,
});

export const deleteGateRule = defineOperation({
  name: "deleteGateRule",
  summary: "Remove a rule for passing gates",
  method: "DELETE",
  path: "/projects/{project}/gate-rules",
  role: "owner",
  input: inProject.extend(gates.shape),
  output: nothing,
});

export const getGate = defineOperation({
  name: "getGate",
  summary: "Get a gate's rule, its approvals, and whom it waits for",
  method: "GET",
  path: "/runs/{run}/stages/{stage}/gate",
  role: "viewer",
  mcp: true,
  input: inStage,
  output: z.object({
    waiting: z.boolean(),
    attempt: z.int().describe("The attempt that a decision would cover"),
    rule,
    approvals: z.array(
      z.object({
        name: z.string(),
        attempt: z.int(),
        counts: z
          .boolean()
          .describe("False if it covers an earlier attempt, or the rule now leaves its giver out"),
        note: z.string(),
        answers: z.array(answer),
        createdAt: timestamp,
      }),
    ),
    awaited: z.array(z.string()).describe("The names of those who could still approve"),
    refusal: z.string().nullable().describe("Why the caller's approval would not be taken"),
    lastRead: z.int().nullable().describe("The attempt that the caller read before this one"),
  }),
});

export const handOverQuestion = defineOperation({
  name: "handOverQuestion",
  summary: "Ask a teammate to answer one of the agent's questions, in a thread whose replies agents get",
  method: "POST",
  path: "/runs/{run}/stages/{stage}/questions",
  role: "reviewer",
  input: inStage.extend({
    question: answer.shape.question.describe("As the attempt at the gate lists it"),
    to: z.string().describe("The id of someone who can review"),
  }),
  output: created,
});

export const markOutputRead = defineOperation({
  name: "markOutputRead",
  summary: "Note that the caller has read an attempt, so that the next one opens as a diff against it",
  method: "POST",
  path: "/runs/{run}/stages/{stage}/read",
  role: "viewer",
  input: inStage.extend({ attempt: z.int32().positive() }),
  output: nothing,
});
