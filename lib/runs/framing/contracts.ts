import { z } from "zod";
import { defineOperation, inProject, nothing } from "@/lib/core/api/contract";
import { addSource } from "@/lib/sources/contracts";
import { modelName } from "../schemas";

export const FRAMING_LIMITS = { question: 4000, items: 30, item: 1000, files: 20, pendingDays: 30 };

const question = z.string().trim().min(1, "Write the question").max(FRAMING_LIMITS.question);
const list = z.array(z.string().trim().min(1).max(FRAMING_LIMITS.item)).max(FRAMING_LIMITS.items).default([]);

export const framingLists = z.object({ options: list, criteria: list, constraints: list, hypotheses: list });
export type FramingLists = z.output<typeof framingLists>;

const files = z
  .array(z.string().max(100))
  .max(FRAMING_LIMITS.files)
  .default([])
  .describe("The ids that addPendingSource gave");

export const addPendingSource = defineOperation({
  name: "addPendingSource",
  summary: `Read a file for a question that is no task yet. Its text is kept for ${FRAMING_LIMITS.pendingDays} days, for the caller alone`,
  method: "POST",
  path: "/projects/{project}/pending-sources",
  role: "editor",
  maxBodyBytes: addSource.maxBodyBytes,
  input: inProject.extend({ name: z.string().min(1).max(500), content: z.base64() }),
  output: z.object({ id: z.string(), gaps: z.array(z.string()).describe("What could not be read") }),
});

export const removePendingSource = defineOperation({
  name: "removePendingSource",
  summary: "Discard a file that was added to a question",
  method: "DELETE",
  path: "/projects/{project}/pending-sources/{id}",
  role: "editor",
  input: inProject.extend({ id: z.string() }),
  output: nothing,
});

export const draftFraming = defineOperation({
  name: "draftFraming",
  summary: "Have a model draft a question's options, criteria, constraints and hypotheses. No task is made",
  method: "POST",
  path: "/projects/{project}/framings/drafts",
  role: "editor",
  input: inProject.extend({ question, files, model: modelName }),
  output: z.object({
    lists: framingLists.nullable(),
    problem: z.string().nullable().describe("Why there is no draft"),
    tokens: z.number().describe("Of all calls, also those that gave no draft"),
    cost: z.number().nullable().describe("US dollars; null if the model has no known price"),
  }),
});

const statusField = z.string().trim().min(1).max(500).optional();

export const acceptFraming = defineOperation({
  name: "acceptFraming",
  summary: "Make a task of a question: the framing becomes its HL, and the files its sources",
  method: "POST",
  path: "/projects/{project}/framings",
  role: "editor",
  input: inProject.extend({
    id: z
      .string()
      .min(1)
      .max(100)
      .describe("Any unique text. A question with it never becomes a second task"),
    question,
    ...framingLists.shape,
    files,
    draftedBy: modelName.optional().describe("The model whose draft this started from"),
    goal: statusField.describe("Why the task exists, for status.md"),
    value: statusField.describe("What it gives, for status.md"),
  }),
  output: z.object({ key: z.string() }),
});
