import { z } from "zod";
import { defineOperation, inProject, listOf, nothing, timestamp } from "@/lib/core/api/contract";
import { body, heldComments, quote, said } from "@/lib/runs/comment-fields";
import { inStage, OUTPUT_BODY_BYTES } from "@/lib/runs/contracts";
import { answer } from "@/lib/runs/events";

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

export const searchComments = defineOperation({
  name: "searchComments",
  summary: "Search a project's comments, newest first, with the best line of each",
  method: "GET",
  path: "/projects/{project}/comments",
  role: "viewer",
  mcp: true,
  input: inProject.extend({ q: z.string().max(500), limit: z.int().min(1).max(50).default(8) }),
  output: listOf(
    z.object({
      id: z.string(),
      authorName: z.string(),
      about: z.string().describe("The document, output or hypothesis that it is on"),
      href: z.string(),
      parts: z.array(z.object({ text: z.string(), match: z.boolean() })),
    }),
  ),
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
