import type { ResultOf } from "@/lib/core/api/contract";
import type { ProjectContext } from "@/lib/core/api/operation";
import { writeDocuments } from "@/lib/projects/documents/write-documents";
import { readSource, withDetails } from "@/lib/tfw/evidence/source-file";
import type * as contracts from "../contracts";
import { announce } from "./change-source";
import { withText, type ListedSource } from "./load-sources";
import { assertSeen, toReply, type TaskRef } from "./require-source";
import { saveSources, type SourceContent } from "./save-sources";

export type Stored = ResultOf<typeof contracts.addSource>;

/** How the change is shown in the document's history. */
interface Change {
  note: string;
  folderId?: string;
}

const plain = (body: string) => body.replace(/\r\n?/g, "\n").trim();

export const bodyOf = async (source: ListedSource) => readSource((await withText(source)).text).body;

export const holdsText = async (source: ListedSource, body: string) =>
  plain(await bodyOf(source)) === plain(body);

export const unchanged = (source: ListedSource): Stored => ({
  source: toReply(source),
  outcome: "unchanged",
});

/** Call it, and `storeRevision`, inside `changingSources`. */
export async function storeNew(
  context: ProjectContext,
  task: TaskRef,
  content: SourceContent,
  change: Change,
) {
  const provenance = { author: context.actor, origin: "edit", ...change } as const;
  const [{ id = "" } = {}] = await saveSources(task.projectId, task.key, [content], provenance);
  const source = await announce(context, task, id, { type: "source.added", summary: `added ${id}` });
  return { source, outcome: "added" } satisfies Stored;
}

/** A source's document with a newer text, and the details of where that came from. Its title, a dispute and people's own fields stay. */
export function withContent(document: string, { details, body }: SourceContent, title?: string): string {
  const before = readSource(document);
  const { url, file, sha256, retrieved, gaps, published, authors } = details;
  const head = withDetails(document.slice(0, document.length - before.body.length), {
    ...{ url, file, sha256, retrieved, gaps, published },
    authors: authors ?? before.details.authors,
    title: title ?? before.details.title,
  });
  return `${head.trimEnd()}\n\n${body}`;
}

export async function storeRevision(
  context: ProjectContext,
  task: TaskRef,
  source: ListedSource,
  { details, body }: SourceContent,
  { baseRevision, title, ...change }: Change & { baseRevision: number; title?: string },
): Promise<Stored> {
  // A page's bytes can differ at every fetch, by an advertisement or a date, while its text does not.
  const isSameOriginal = details.url
    ? details.url === source.details.url
    : details.sha256 === source.details.sha256;
  if (isSameOriginal && (await holdsText(source, body))) return unchanged(source);
  assertSeen(source, baseRevision);

  const content = withContent((await withText(source)).text, { details, body }, title);
  const provenance = { author: context.actor, origin: "edit", ...change } as const;
  await writeDocuments(context.project, [{ path: source.path, content }], provenance);
  const summary = `stored a newer version of ${source.id}`;
  return {
    source: await announce(context, task, source.id, { type: "source.updated", summary }),
    outcome: "updated",
  };
}
