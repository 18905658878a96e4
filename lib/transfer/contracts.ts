import { z } from "zod";
import { defineDownload, defineOperation, inProject, inTask, listOf } from "@/lib/core/api/contract";
import { maxBodyBytes, path } from "@/lib/projects/documents/contracts";
import { documentFactsSchema, documentKindSchema, warningSchema } from "@/lib/tfw/types";

const bytes = z.string().describe("The file's bytes in base64");
const leftOut = z.object({ path: z.string(), reason: z.string() });
const taskMove = z.object({ task: z.string(), from: z.string(), to: z.string() });

export const previewPaste = defineOperation({
  name: "previewPaste",
  summary: "Read pasted text without saving it, and propose the path to save it under",
  method: "POST",
  path: "/projects/{project}/paste-preview",
  role: "editor",
  scope: "read",
  maxBodyBytes,
  input: inProject.extend({
    text: z.string().min(1, "Paste some text"),
    task: inTask.shape.task
      .optional()
      .describe("This and the next two override what the text says of itself"),
    kind: documentKindSchema.optional(),
    iteration: z.int().min(1).max(999).optional(),
  }),
  output: z.object({
    task: z.string().nullable(),
    isNewTask: z.boolean(),
    kind: documentKindSchema,
    iteration: z.int().nullable(),
    path: z.string().nullable().describe("Null until the task is known"),
    baseRevision: z.int().describe("For saveFile; above 0 if a file at that path would get a new revision"),
    existing: z
      .object({
        revision: z.int(),
        authorName: z.string(),
        standing: z
          .enum(["same", "older", "conflict"])
          .describe("Of the pasted text: the file's own, that of an earlier revision, or another"),
      })
      .nullable()
      .describe("The file that is at that path now"),
    facts: documentFactsSchema,
  }),
});

export const importFiles = defineOperation({
  name: "importFiles",
  summary: "Import a batch of files; where the board holds something newer, that is kept and reported",
  method: "POST",
  path: "/projects/{project}/import",
  role: "editor",
  maxBodyBytes,
  input: inProject.extend({
    files: z
      .array(
        z.object({
          path,
          content: bytes,
          baseHash: z
            .string()
            .nullable()
            .optional()
            .describe(
              "To replace a file that was kept: its boardHash. It is kept again if it has changed since",
            ),
        }),
      )
      .max(1000),
    taskFolders: z
      .array(z.string())
      .max(100_000)
      .optional()
      .describe(
        "With the first batch: all task folders of the import, so that a moved task keeps its history",
      ),
    folderId: z
      .string()
      .max(100)
      .optional()
      .describe("Stands for the folder that the files come from, to tell it from another copy of them"),
    more: z.boolean().default(false).describe("More batches follow"),
  }),
  output: z.object({
    added: z.int(),
    updated: z.int(),
    unchanged: z.int(),
    tasks: z.int().describe("In the whole project, after the last batch"),
    moved: z.array(taskMove),
    movedOnBoard: z
      .array(taskMove)
      .describe("Tasks that came in a folder they have left, and stay where they are"),
    kept: z
      .array(
        leftOut.extend({
          conflict: z.boolean().describe("The copy has changes that the board has never held"),
          boardPath: z.string(),
          boardHash: z.string().nullable().describe("Null if it is deleted"),
        }),
      )
      .describe("Files whose version on the board was kept"),
    skipped: z.array(leftOut),
    warnings: z.array(warningSchema),
  }),
});

export const checkTaskKeys = defineOperation({
  name: "checkTaskKeys",
  summary:
    "Find which of a batch of HL or status files are of another task than the one that has their key on the board",
  method: "POST",
  path: "/projects/{project}/import/key-clashes",
  role: "viewer",
  scope: "read",
  maxBodyBytes,
  input: inProject.extend({ files: z.array(z.object({ path, content: bytes })).max(1000) }),
  output: listOf(
    z.object({
      task: z.string(),
      folder: z.string(),
      boardFolder: z.string(),
      boardTitle: z.string(),
      boardFile: z.object({ path: z.string(), hash: z.string() }).describe("What it was compared with"),
    }),
  ),
});

export const importArchivedTasks = defineOperation({
  name: "importArchivedTasks",
  summary: "Archive the tasks that an export lists, but for those that were restored since",
  method: "POST",
  path: "/projects/{project}/import/archived-tasks",
  role: "editor",
  input: inProject.extend({ text: z.string().describe("Of the export's .tfw/archived-tasks.yaml") }),
  output: z.object({
    archived: z.array(z.string()).describe("The keys of those that were not archived yet"),
  }),
});

export const readFiles = defineOperation({
  name: "readFiles",
  summary: "Get the exact bytes of a batch of files, up to 16 MB",
  method: "POST",
  path: "/projects/{project}/files/read",
  role: "viewer",
  scope: "read",
  input: inProject.extend({ paths: z.array(path).max(1000) }),
  output: listOf(z.object({ path: z.string(), content: bytes })),
});

export const readHistories = defineOperation({
  name: "readHistories",
  summary: "Get the hashes of all that the board has held at a batch of paths",
  method: "POST",
  path: "/projects/{project}/files/histories",
  role: "viewer",
  scope: "read",
  input: inProject.extend({ paths: z.array(path).max(1000) }),
  output: listOf(
    z.object({
      path: z.string(),
      movedTo: z
        .string()
        .nullable()
        .describe("If its task has left that folder; the history is of this path"),
      history: z.array(z.string().nullable()).describe("Oldest first, and then null if the file is deleted"),
    }),
  ),
});

export const pushFiles = defineOperation({
  name: "pushFiles",
  summary: "Write or delete files, each only if the board still holds the version named by baseHash",
  method: "POST",
  path: "/projects/{project}/files/push",
  role: "editor",
  maxBodyBytes,
  input: inProject.extend({
    files: z.array(z.object({ path, content: bytes.nullable(), baseHash: z.string().nullable() })).max(1000),
  }),
  output: z.object({ refused: z.array(leftOut) }),
});

export const describeExport = defineOperation({
  name: "describeExport",
  summary: "Get what an export adds to a project's files, and what it leaves behind",
  method: "GET",
  path: "/projects/{project}/export/description",
  role: "viewer",
  input: inProject,
  output: z.object({
    archivedTasks: z.object({ count: z.int(), text: z.string().describe("Of .tfw/archived-tasks.yaml") }),
    leftBehind: z.array(z.string()).describe("In words, such as: 3 runs"),
  }),
});

export const exportProject = defineDownload({
  name: "exportProject",
  summary: "Download a project as a zip of its TFW folder",
  method: "GET",
  path: "/projects/{project}/export",
  role: "viewer",
  input: inProject,
});
