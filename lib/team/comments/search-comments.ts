import type { UseCase } from "@/lib/core/api/operation";
import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { commentsMatching, textOfComment } from "@/lib/projects/search/comments";
import { snippetOf } from "@/lib/projects/search/snippet";
import { termsOf } from "@/lib/projects/search/words";
import { threadHref } from "./announce";
import type * as contracts from "./contracts";
import { subjectOf } from "./subjects";

export const searchComments: UseCase<typeof contracts.searchComments> = async ({ project }, { q, limit }) => {
  const terms = termsOf(q);
  if (!terms.length) return { items: [] };
  const hits = await query<{ id: string }>`
    ${commentsMatching([project.id], terms)} ORDER BY comment.id DESC LIMIT ${limit}`;
  if (!hits.length) return { items: [] };
  const comments = await db().comment.findMany({
    where: { id: { in: hits.map(({ id }) => id) } },
    include: { thread: true },
    orderBy: { id: "desc" },
  });
  const items = [];
  for (const { thread, ...comment } of comments) {
    const subject = await subjectOf(project, thread);
    const { parts } = snippetOf(textOfComment(comment), q);
    items.push({ ...comment, about: subject.title, href: threadHref(subject, thread.id), parts });
  }
  return { items };
};
