import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { AppError } from "@/lib/core/errors";
import { readDocuments } from "@/lib/projects/documents/read-documents";
import { lockingDocuments } from "@/lib/projects/documents/write-documents";
import { entryMatches } from "@/lib/projects/search/index-texts";
import { termsOfKey, toTsQuery } from "@/lib/projects/search/words";
import { sourceIdOf } from "@/lib/tfw/evidence/source-file";
import { numberOf } from "./load-sources";
import type { TaskRef } from "./require-source";
import { offload } from "@/lib/projects/thread";

/** The id for a new source, such as S4. It is taken for good, whether or not a document ever gets it. */
export const takeSourceNumber = (task: TaskRef): Promise<string> =>
  lockingDocuments({ id: task.projectId }, async () => {
    const { lastSourceNumber, documents } = await db().task.findUniqueOrThrow({
      where: { id: task.id },
      select: { lastSourceNumber: true, documents: { where: { kind: "source" }, select: { path: true } } },
    });
    // Imported sources never passed through here. Deleted ones count too.
    const numbers = documents.map(({ path }) => numberOf(sourceIdOf(path) ?? "S0"));
    let number = numbers.reduce((a, b) => Math.max(a, b), lastSourceNumber) + 1;
    while (await isCited(task, `S${number}`)) number++;
    if (!sourceIdOf(`sources/S${number}__new.md`))
      throw new AppError("too_large", `${task.key} has no source number left after S${number - 1}.`);
    await db().task.update({
      where: { id: task.id },
      data: { lastSourceNumber: number },
      select: { id: true },
    });
    return `S${number}`;
  });

/** An export holds no deleted source, but may still cite it. Those citations must not come to mean a new one. */
async function isCited({ id, projectId, key }: TaskRef, source: string): Promise<boolean> {
  const candidates = await query<{ path: string }>`
    SELECT path FROM "SearchEntry" entry JOIN "Document" document USING (id)
    WHERE entry."projectId" = ${projectId} AND ${entryMatches(source.toLowerCase())} AND kind <> 'source'
      AND (entry."taskId" = ${id} OR ${entryMatches(toTsQuery(termsOfKey(key)))})`;
  const paths = candidates.map(({ path }) => path);
  for (const { taskId, text } of await readDocuments(projectId, paths))
    for (const cited of await offload(text.length).citationsIn(text))
      if (cited.source === source && (cited.task ? cited.task === key : taskId === id)) return true;
  return false;
}
