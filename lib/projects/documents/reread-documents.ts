import type { Author } from "@/lib/core/actor";
import { execute } from "@/lib/core/db/sql";
import type { Prisma } from "@/lib/core/db/generated/client";
import { indexTexts } from "../search/index-texts";
import { ensureTasks } from "../tasks/ensure-tasks";
import { PARSER_VERSION } from "@/lib/tfw/read-document";
import { parseFiles } from "./parse-files";
import { readDocuments } from "./read-documents";
import { lockingDocuments, refreshAfter } from "./write-documents";

/** Parses the same bytes again, after a move or for a newer parser. The ledger notes what now reads differently. */
export function rereadDocuments(projectId: string, which: Prisma.DocumentWhereInput, author: Author) {
  return lockingDocuments({ id: projectId }, async () => {
    const before = await readDocuments(projectId, which);
    const files = await parseFiles(before.map(({ id, path, content }) => ({ id, path, content })));
    const taskIds = await ensureTasks(
      projectId,
      files.flatMap(({ taskKey }) => taskKey ?? []),
    );
    const after = files.map(({ id, kind, facts, words, taskKey }) => ({
      id,
      kind,
      facts,
      words,
      taskId: taskIds.get(taskKey ?? "") ?? null,
    }));
    await execute`
      UPDATE "Document" SET kind = file.kind, facts = file.facts, "taskId" = file."taskId",
        "parserVersion" = ${PARSER_VERSION}::int
      FROM jsonb_to_recordset(${JSON.stringify(after)}::jsonb) AS file(id text, kind text, facts jsonb, "taskId" text)
      WHERE "Document".id = file.id`;
    await indexTexts(projectId, after);
    await refreshAfter(projectId, [...before, ...after], author, { afresh: true });
  });
}
