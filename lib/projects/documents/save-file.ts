import { recordActivity } from "@/lib/accounts/record-activity";
import type { ArgsOf } from "@/lib/core/api/contract";
import type { ProjectContext, UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { baseName } from "./path-rules";
import { requireDocument } from "./read-documents";
import { deleteDocuments, lockingDocuments, writeDocuments } from "./write-documents";
import { AppError } from "@/lib/core/errors";
import { routes } from "@/lib/core/routes";
import type { DocumentFacts } from "@/lib/tfw/types";
import type { CheckFile } from "./check-file";
import type * as contracts from "./contracts";
import { storedPath } from "./stored-spelling";

export const saveFile = (
  { actor, project }: ProjectContext,
  input: ArgsOf<typeof contracts.saveFile>,
  checkFile: CheckFile,
) =>
  lockingDocuments(project, async () => {
    const { text, baseRevision, note, pasted } = input;
    const path = await storedPath(project.id, input.path);
    const [written] = await writeDocuments(project, [{ path, content: text, baseRevision }], {
      author: actor,
      origin: pasted ? "paste" : "edit",
      note: note || undefined,
    });
    const { revision, taskId, facts } = await db().document.findUniqueOrThrow({
      where: { projectId_path: { projectId: project.id, path } },
    });
    if (written?.changed)
      await recordActivity(actor, {
        type: baseRevision ? "file.edited" : "file.created",
        summary: `${baseRevision ? "edited" : "created"} ${baseName(path)}`,
        href: routes.file(project.slug, path),
        projectId: project.id,
        taskId,
        data: { path, revision },
      });
    const ofSwarms = checkFile(path, text);
    return { revision, warnings: [...(facts as DocumentFacts).warnings, ...ofSwarms] };
  });

export const deleteFile: UseCase<typeof contracts.deleteFile> = ({ actor, project }, input) =>
  lockingDocuments(project, async () => {
    const { baseRevision } = input;
    const path = await storedPath(project.id, input.path);
    const { taskId, revision } = await requireDocument(project.id, path);
    if (baseRevision && baseRevision !== revision) {
      const message = `${path} has changed since you opened it, and was not deleted.`;
      throw new AppError("conflict", message, { path, revision });
    }
    await deleteDocuments(project, [path], actor);
    await recordActivity(actor, {
      type: "file.deleted",
      summary: `deleted ${baseName(path)}`,
      href: routes.file(project.slug, path),
      projectId: project.id,
      taskId,
      data: { path },
    });
    return {};
  });
