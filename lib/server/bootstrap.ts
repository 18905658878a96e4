import path from "node:path";
import { SYSTEM } from "@/lib/core/actor";
import { db, transaction } from "@/lib/core/db/client";
import { toBase64 } from "@/lib/projects/documents/base64";
import { rereadDocuments } from "@/lib/projects/documents/reread-documents";
import { env } from "@/lib/core/env";
import { readFolder } from "@/lib/transfer/disk/read-folder";
import { importFiles } from "@/lib/transfer/import-files";
import { log } from "@/lib/core/log";
import { freeSlug } from "@/lib/projects/create-project";
import { swarmFileWarnings } from "@/lib/swarms/parse-stored-swarm";
import { PARSER_VERSION } from "@/lib/tfw/read-document";
import { indexOldComments } from "@/lib/projects/search/comments";

const BATCH = 250;

/** Runs at every start, after the migrations. Any number of servers may run it at once. */
export async function bootstrap(): Promise<void> {
  await loadExample();
  await rereadOutdated();
  await indexOldComments();
}

/** Once in the life of a database, so an example that was deleted stays deleted. */
async function loadExample(): Promise<void> {
  await transaction(async () => {
    const { count } = await db().setting.createMany({
      data: { key: "example.loaded", value: true },
      skipDuplicates: true,
    });
    if (!count) return;
    const selection = await readFolder(path.join(env.packageRoot(), "example"));
    const files = await Promise.all(
      selection.files.map(async (file) => ({ path: file.path, content: toBase64(await file.read()) })),
    );
    const project = await db().project.create({
      data: { slug: await freeSlug("example"), name: "Swarm mode research", isExample: true },
    });
    const context = { actor: SYSTEM, project, signal: new AbortController().signal };
    await importFiles(
      context,
      { project: project.slug, files, taskFolders: [], more: false },
      swarmFileWarnings,
    );
  });
}

async function rereadOutdated(): Promise<void> {
  const outdated = { parserVersion: { lt: PARSER_VERSION }, deletedAt: null };
  const projects = await db().document.groupBy({ by: ["projectId"], where: outdated, _count: true });
  for (const { projectId, _count: documents } of projects) {
    log.info("Reading documents again with this release's parser", { documents });
    const ids = await db().document.findMany({
      where: { projectId, ...outdated },
      select: { id: true },
      orderBy: { path: "asc" },
    });
    for (let at = 0; at < ids.length; at += BATCH) {
      const batch = { id: { in: ids.slice(at, at + BATCH).map(({ id }) => id) } };
      // A task's files are read together, so that its ledger never sees a mix of old and new facts.
      const wholeTasks = { ...outdated, OR: [batch, { task: { documents: { some: batch } } }] };
      await rereadDocuments(projectId, wholeTasks, SYSTEM);
    }
  }
}
