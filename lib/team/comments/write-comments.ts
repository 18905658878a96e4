import type { ProjectContext, UseCase } from "@/lib/core/api/operation";
import { db, transaction } from "@/lib/core/db/client";
import type { Comment, Thread } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";
import { peopleOf } from "@/lib/accounts/audience";
import type { HeldComment } from "@/lib/runs/comment-fields";
import { indexComments } from "@/lib/projects/search/comments";
import type * as contracts from "./contracts";
import { mentionedIn } from "./mentions";
import { announce, threadHref } from "./announce";
import { lockComment, lockThread } from "./lock-thread";
import { anchorQuote } from "./passages";
import { requireSubject, type Subject } from "./subjects";

export const startThread: UseCase<typeof contracts.startThread> = async (context, input) => {
  const planned = await planThread(await requireSubject(context.project, input), input);
  return transaction(() => addThread(context, planned));
};

/** A thread that is ready to be stored, with its passage found. */
export type PlannedThread = Awaited<ReturnType<typeof planThread>>;

export async function planThread(subject: Subject, { quote, body, suggestion, ...input }: HeldComment) {
  const revision = subject.text && (input.revision ?? subject.text.latest);
  const anchor = quote && (await anchorQuote(subject, revision, quote));
  return { subject, columns: { ...subject.key, revision, ...anchor }, body, suggestion };
}

/** A run's starter hears of a decision and its comments in one item, and not once more for each comment. */
export async function addThread(
  context: ProjectContext,
  { subject, columns, ...said }: PlannedThread,
  { withDecision = false } = {},
) {
  const thread = await db().thread.create({ data: { projectId: context.project.id, ...columns } });
  const starterId = withDecision ? null : subject.starterId;
  await addComment(context, { ...subject, starterId }, { ...thread, comments: [] }, said);
  return { id: thread.id, href: threadHref(subject, thread.id) };
}

export const replyToThread: UseCase<typeof contracts.replyToThread> = (context, input) =>
  transaction(async () => {
    const { thread, subject } = await lockThread(context.project, input.thread);
    const { id } = await addComment(context, subject, thread, input);
    return { id, href: threadHref(subject, thread.id) };
  });

async function addComment(
  context: ProjectContext,
  subject: Subject,
  thread: Thread & { comments: Comment[] },
  { body, suggestion }: { body: string; suggestion?: string },
) {
  assertSaysSomething(body, suggestion ?? null);
  if (suggestion !== undefined && thread.source === null)
    throw new AppError("invalid", "suggestion: select the passage that it replaces.");
  if (suggestion === thread.source)
    throw new AppError("invalid", "The suggestion is the same as the passage.");

  const { actor, project } = context;
  const comment = await db().comment.create({
    data: { threadId: thread.id, authorId: actor.userId, authorName: actor.name, body, suggestion },
  });
  await indexComments([comment]);
  const everyone = await peopleOf(project);
  const mentioned = mentionedIn(body, everyone);
  const followers = [
    subject.starterId,
    thread.assigneeId,
    ...thread.comments.map(({ authorId }) => authorId),
  ];
  const named = new Set(thread.comments.flatMap((earlier) => mentionedIn(earlier.body, everyone)));
  const involved = everyone.filter((person) => followers.includes(person.id) || named.has(person));
  const about = { subject, threadId: thread.id, commentId: comment.id };
  await announce(context, thread.comments.length ? "replied" : "created", {
    ...about,
    people: involved.filter((person) => !mentioned.includes(person)),
  });
  if (mentioned.length) await announce(context, "mentioned", { ...about, people: mentioned });
  return comment;
}

function assertSaysSomething(body: string, suggestion: string | null) {
  if (!body && suggestion === null) throw new AppError("invalid", "body: write a comment.");
}

export const editComment: UseCase<typeof contracts.editComment> = (
  context,
  { comment: id, body, baseBody },
) =>
  transaction(async () => {
    const { comment, subject } = await lockComment(context.project, id);
    if (comment.authorId !== context.actor.userId)
      throw new AppError("forbidden", "Only its author can edit a comment.");
    if (comment.isHandover)
      throw new AppError("invalid", "This only records a handover. Write a reply instead.");
    if (baseBody !== undefined && ![baseBody, body].includes(comment.body))
      throw new AppError(
        "conflict",
        "You have reworded this comment elsewhere since you began. Nothing was saved.",
      );
    assertSaysSomething(body, comment.suggestion);
    await indexComments([await db().comment.update({ where: { id }, data: { body, editedAt: new Date() } })]);

    const everyone = await peopleOf(context.project);
    const told = mentionedIn(comment.body, everyone);
    const people = mentionedIn(body, everyone).filter((person) => !told.includes(person));
    await announce(context, people.length ? "mentioned" : "edited", {
      subject,
      threadId: comment.threadId,
      people,
      commentId: id,
    });
    return {};
  });

export const deleteComment: UseCase<typeof contracts.deleteComment> = (context, { comment: id }) =>
  transaction(async () => {
    const { comment, thread, subject } = await lockComment(context.project, id);
    if (comment.authorId !== context.actor.userId && context.actor.role !== "owner")
      throw new AppError("forbidden", "Only its author or an owner can delete a comment.");
    if (thread.comments.length > 1) await db().comment.delete({ where: { id } });
    else await db().thread.delete({ where: { id: thread.id } });
    await announce(context, "deleted", { subject, threadId: thread.id });
    return {};
  });

export const resolveThread: UseCase<typeof contracts.resolveThread> = (context, { thread: id, resolved }) =>
  transaction(async () => {
    const { thread, subject } = await lockThread(context.project, id);
    if (resolved === (thread.resolvedBy !== null)) return {};
    await db().thread.update({ where: { id }, data: { resolvedBy: resolved ? context.actor.name : null } });
    await announce(context, resolved ? "resolved" : "reopened", { subject, threadId: id });
    return {};
  });
