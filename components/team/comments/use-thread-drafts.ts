import { useSyncExternalStore } from "react";
import { listDrafts, watchDrafts } from "@/components/core/drafts/draft-store";
import { useDraft, usePerson } from "@/components/core/drafts/use-draft";
import type { CommentView, ThreadView } from "@/lib/team/comments/contracts";
import type { Words } from "./composer";

const replyTo = ({ id }: ThreadView) => `reply:${id}`;
const editOf = ({ id }: CommentView) => `comment-edit:${id}`;

export const useReplyDraft = (thread: ThreadView) =>
  useDraft<Words>(replyTo(thread), `Reply to ${thread.comments[0]?.authorName}`);

/** `base` is the wording that was edited. */
export const useCommentEditDraft = (comment: CommentView) =>
  useDraft<{ text: string; base: string }>(editOf(comment), "Edit of your comment");

/** Whether a reply or an edit has been begun in a thread, which must then not fold away. */
export function useIsWritingIn(thread: ThreadView): boolean {
  const person = usePerson();
  const subjects = [replyTo(thread), ...thread.comments.map(editOf)];
  return useSyncExternalStore(
    watchDrafts,
    () => thread.resolvedBy !== null && subjects.some((subject) => listDrafts({ person, subject }).length),
    () => false,
  );
}
