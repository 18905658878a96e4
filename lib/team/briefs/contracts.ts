import { z } from "zod";
import {
  defineDownload,
  defineOperation,
  inProject,
  inTask,
  listOf,
  nothing,
  timestamp,
} from "@/lib/core/api/contract";
import { BRIEF_FORMAT_NAMES } from "./formats";

export const DEFAULT_LINK_DAYS = 30;

export const getBrief = defineOperation({
  name: "getBrief",
  summary: "Read a task's brief: its decision or answer with the evidence, as one page for a stranger",
  method: "GET",
  path: "/projects/{project}/tasks/{task}/brief",
  role: "viewer",
  mcp: true,
  input: inTask,
  output: z.object({ markdown: z.string() }),
});

export const downloadBrief = defineDownload({
  name: "downloadBrief",
  summary: "Download a task's brief as Word, self-contained HTML or Markdown",
  method: "GET",
  path: "/projects/{project}/tasks/{task}/brief/download",
  role: "viewer",
  input: inTask.extend({ format: z.enum(BRIEF_FORMAT_NAMES).default("markdown") }),
});

const preview = z.object({
  html: z.string().describe("The very page that a link would show"),
  signature: z
    .string()
    .max(200)
    .describe("Proves for an hour that the board made this page for this task and this caller"),
});
export type SharePreview = z.output<typeof preview>;

export const previewShare = defineOperation({
  name: "previewShare",
  summary: "Make a frozen copy of a task's brief, to read before it is shared",
  method: "GET",
  path: "/projects/{project}/tasks/{task}/brief/preview",
  role: "editor",
  input: inTask,
  output: preview,
});

const sharedLink = z.object({
  id: z.string(),
  project: z.object({ slug: z.string(), name: z.string() }),
  task: z.object({ key: z.string(), title: z.string() }),
  creatorName: z.string(),
  createdAt: timestamp,
  expiresAt: timestamp,
});
export type SharedLink = z.output<typeof sharedLink>;

const sharedLinks = listOf(sharedLink).extend({
  enabled: z.boolean().describe("False while an owner has switched links off, so that none opens"),
});

export const shareBrief = defineOperation({
  name: "shareBrief",
  summary: "Share a previewed copy of a brief by a link that needs no account",
  method: "POST",
  path: "/projects/{project}/tasks/{task}/brief/links",
  role: "editor",
  input: inTask.extend({ ...preview.shape, days: z.int().min(1).max(365).default(DEFAULT_LINK_DAYS) }),
  output: z.object({
    id: z.string(),
    path: z.string().describe("After the board's address. It is not given out again"),
    expiresAt: timestamp,
  }),
});

export const listTaskLinks = defineOperation({
  name: "listTaskLinks",
  summary: "List the links to copies of a task's brief that have not expired",
  method: "GET",
  path: "/projects/{project}/tasks/{task}/brief/links",
  role: "viewer",
  input: inTask,
  output: sharedLinks,
});

export const revokeLink = defineOperation({
  name: "revokeLink",
  summary: "Revoke a shared link, and delete its copy",
  method: "DELETE",
  path: "/projects/{project}/shared-links/{id}",
  role: "editor",
  input: inProject.extend({ id: z.string() }),
  output: nothing,
});

export const listSharedLinks = defineOperation({
  name: "listSharedLinks",
  summary: "List the shared links of all projects that have not expired",
  method: "GET",
  path: "/shared-links",
  role: "owner",
  input: nothing,
  output: sharedLinks,
});

export const setSharing = defineOperation({
  name: "setSharing",
  summary: "Switch shared links on or off for the whole board, existing ones included",
  method: "PUT",
  path: "/shared-links/setting",
  role: "owner",
  input: z.object({ enabled: z.boolean() }),
  output: nothing,
});
