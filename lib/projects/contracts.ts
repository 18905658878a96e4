import { z } from "zod";
import { defineOperation, inProject, listOf, nothing, timestamp } from "@/lib/core/api/contract";

const projectSlug = z
  .string()
  .regex(/^[a-z0-9][a-z0-9_-]{0,62}$/, "Use up to 63 lower-case letters, digits, hyphens and underscores");

const projectName = z.string().trim().min(1, "Give the project a name").max(120);

export const projectSummary = z.object({
  id: z.string(),
  slug: z.string(),
  name: z.string(),
  isExample: z.boolean(),
  restricted: z.boolean(),
  createdAt: timestamp,
  taskCount: z.int(),
});

export type ProjectSummary = z.output<typeof projectSummary>;

export const listProjects = defineOperation({
  name: "listProjects",
  summary: "List the projects that the caller can see",
  method: "GET",
  path: "/projects",
  role: "viewer",
  mcp: true,
  input: nothing,
  output: listOf(projectSummary),
});

export const getProject = defineOperation({
  name: "getProject",
  summary: "Get a project",
  method: "GET",
  path: "/projects/{project}",
  role: "viewer",
  input: inProject,
  output: projectSummary,
});

export const createProject = defineOperation({
  name: "createProject",
  summary: "Create an empty project",
  method: "POST",
  path: "/projects",
  role: "editor",
  input: z.object({
    name: projectName,
    slug: projectSlug.optional().describe("By default made from the name"),
  }),
  output: projectSummary,
});

export const renameProject = defineOperation({
  name: "renameProject",
  summary: "Change a project's name; its slug stays",
  method: "PATCH",
  path: "/projects/{project}",
  role: "editor",
  input: inProject.extend({ name: projectName }),
  output: projectSummary,
});

export const deleteProject = defineOperation({
  name: "deleteProject",
  summary: "Delete a project with its documents, runs and comments, for good",
  method: "DELETE",
  path: "/projects/{project}",
  role: "owner",
  input: inProject,
  output: nothing,
});
