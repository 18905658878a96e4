import { PassThrough } from "node:stream";
import type { ArgsOf } from "@/lib/core/api/contract";
import { explainError } from "@/lib/core/api/explain-error";
import type { ProjectContext, UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { AppError } from "@/lib/core/errors";
import { oneLine } from "@/lib/core/text";
import { hashOf } from "@/lib/projects/documents/hash";
import { requireTask } from "@/lib/projects/tasks/load-task";
import type { SourceDetails } from "@/lib/tfw/evidence/source-file";
import { webAddress } from "../address";
import * as contracts from "../contracts";
import type { Report } from "../extract/types";
import { changingSources } from "./change-source";
import { hasHiddenSecret } from "./hide-secrets";
import { areAlike } from "./likeness";
import { listSources, type ListedSource } from "./load-sources";
import { readFile, readPage, sourceFileName, type Watch } from "./read-content";
import { fetchAgain } from "./refresh-source";
import { requireSource, toReply, type TaskRef } from "./require-source";
import type { SourceContent } from "./save-sources";
import { bodyOf, holdsText, storeNew, storeRevision, unchanged, type Stored } from "./store-content";

type Input = ArgsOf<typeof contracts.addSource>;

const PASTED = "The pasted text";

/** The original is fetched and read before any lock is taken. What it is to the task is decided under the lock. */
export async function addSource(context: ProjectContext, input: Input, onProgress?: Report): Promise<Stored> {
  const { file, text, url, replaces } = input;
  if ([file, text, url].filter((given) => given !== undefined).length !== 1)
    throw new AppError("invalid", "Give one of file, text and url.");
  const watch = { signal: context.signal, onProgress };
  const task = await requireTask(context.project.id, input.task);
  const sources = await listSources(task.projectId, task.key);
  const store = (content: SourceContent) =>
    changingSources(context, task.key, (task) => place(context, task, content, input, sources));

  if (url !== undefined) {
    const address = webAddress(url);
    if (!address) throw new AppError("invalid", "The address must start with http:// or https://.");
    const known = !replaces && sources.find(({ details }) => webAddress(details.url ?? "") === address);
    return known ? fetchAgain(context, task, known, watch) : store(await readNewPage(address, watch));
  }

  const name = file && sourceFileName(file.name);
  const bytes = file ? Buffer.from(file.content, "base64") : Buffer.from(text ?? "");
  if (!replaces) {
    // Neither answer needs the text, which can take a minute to read.
    const held = await findHeld(task, sources, hashOf(bytes));
    if (held) return held;
    const namesake = findNamesake(sources, { file: name });
    if (namesake && !input.keepBoth && !file?.folderId) throw sameName(namesake);
  }
  const original = file
    ? { name: name || "The file", bytes }
    : { name: PASTED, bytes, mediaType: "text/markdown; charset=utf-8" };
  const content = await readFile(original, name, watch);
  if (content.details.title === PASTED) content.details.title = openingWords(content.body);
  return store(content);
}

const openingWords = (text: string) =>
  /^.{1,60}(?=\s|$)|^.{1,60}/u.exec(oneLine(text.slice(0, 500)))?.[0] ?? PASTED;

async function readNewPage(address: string, watch: Watch) {
  const page = await readPage(address, watch);
  if (!page.doubt) return page;
  throw new AppError(
    "upstream",
    `${new URL(address).host} answered with what looks like ${page.doubt}. Save the page from your browser, and add that file.`,
  );
}

/** Stores the content as a new source or a new revision, unless the task has it. `seen` is what it had before the reading. */
async function place(
  context: ProjectContext,
  task: TaskRef,
  content: SourceContent,
  { file, title, replaces, keepBoth }: Input,
  seen: ListedSource[],
): Promise<Stored> {
  const { details, body } = content;
  const sources = await listSources(task.projectId, task.key);
  const held = await findHeld(task, sources, details.sha256);
  const change = { note: `From ${details.file ?? details.url ?? "pasted text"}`, folderId: file?.folderId };
  const revise = async (id: string, baseRevision: number) =>
    storeRevision(context, task, await requireSource(task, id), content, { ...change, baseRevision, title });

  if (replaces) {
    if (held?.outcome === "unchanged" && held.source.id !== replaces.source.toUpperCase())
      throw new AppError(
        "conflict",
        `This is ${held.source.id} already. Remove ${held.source.id} first, if it is to replace ${replaces.source}.`,
      );
    return revise(replaces.source, replaces.baseRevision);
  }
  if (held) return held;

  const namesakes = sources.filter((source) => isNamesake(source, details));
  for (const source of namesakes) {
    // Someone else added this address while it was being fetched.
    const isSamePage = details.url && !hasHiddenSecret(details.url);
    if (isSamePage || (await holdsText(source, body))) return unchanged(source);
    const before = seen.find(({ path }) => path === source.path);
    if (before && (await cameFrom(task, source, file?.folderId)) && areAlike(await bodyOf(source), body))
      return revise(source.id, before.revision);
  }
  const namesake = namesakes.at(-1);
  if (namesake && !keepBoth) throw sameName(namesake);
  const titled = { body, details: { ...details, title: oneLine(title ?? details.title) } };
  return { ...(await storeNew(context, task, titled, change)), namesake: namesake?.id };
}

const isNamesake = ({ details }: ListedSource, { file, url }: Partial<SourceDetails>) =>
  Boolean((file && file === details.file) || (url && url === details.url));

const findNamesake = (sources: ListedSource[], details: Partial<SourceDetails>) =>
  sources.findLast((source) => isNamesake(source, details));

const sameName = ({ id, revision, details }: ListedSource) =>
  new AppError(
    "conflict",
    `${id} has the same ${details.file ? "name" : "address"} and other content. Say whether this replaces it, or keep both.`,
    { namesake: { source: id, baseRevision: revision } },
  );

const cameFrom = async ({ projectId }: TaskRef, { path }: ListedSource, folderId: string | undefined) =>
  !!folderId && (await db().revision.count({ where: { folderId, document: { projectId, path } } })) > 0;

/** The source that was made of these very bytes, now or in an earlier revision. */
async function findHeld(
  task: TaskRef,
  sources: ListedSource[],
  sha256?: string,
): Promise<Stored | undefined> {
  if (!sha256) return undefined;
  const same = sources.find(({ details }) => details.sha256 === sha256);
  if (same) return unchanged(same);
  const [earlier] = await query<{ path: string }>`
    SELECT path FROM "Document" document JOIN "Revision" revision ON "documentId" = document.id
    WHERE "taskId" = ${task.id} AND kind = 'source' AND "deletedAt" IS NULL AND number < document.revision
      AND position(convert_to(${`\nsha256: ${sha256}`}, 'UTF8') IN substring(content FOR 16000)) > 0`;
  const newer = sources.find(({ path }) => path === earlier?.path);
  return newer && { source: toReply(newer), outcome: "older" };
}

export const addSourceWithProgress: UseCase<typeof contracts.addSourceWithProgress> = (context, input) => {
  const events = new PassThrough({ objectMode: true });
  const send = (data: object) => void events.write([{ data }]);
  void addSource(context, input, (progress) => send({ type: "progress", ...progress }))
    .then(
      (stored) => send({ type: "stored", ...contracts.addSource.output.parse(stored) }),
      (error: unknown) => {
        if (context.signal.aborted) return;
        const { code, message, details } = explainError(error);
        send({ type: "refused", code, message, details });
      },
    )
    .finally(() => events.end());
  return events;
};
