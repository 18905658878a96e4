import { recordActivity } from "@/lib/accounts/record-activity";
import type { ProjectContext } from "@/lib/core/api/operation";
import type { Subject } from "./subjects";

const VERBS = {
  created: "commented on",
  replied: "replied to a thread on",
  mentioned: "mentioned {names} on",
  asked: "asked {names} to answer a question of",
  edited: "edited a comment on",
  deleted: "deleted a comment on",
  resolved: "resolved a thread on",
  reopened: "reopened a thread on",
  accepted: "accepted a suggestion on",
};

interface About {
  subject: Subject;
  threadId: string;
  people?: { id: string; name?: string }[];
  /** The comment's text is looked up when shown. The audit log keeps no copy, so a deleted comment is really gone. */
  commentId?: string;
  excerpt?: string;
}

export const threadHref = ({ href }: Subject, threadId: string) =>
  `${href}${href.includes("?") ? "&" : "?"}thread=${threadId}`;

/** Tells feeds, webhooks and open pages, and puts it in the inboxes of `people`. */
export function announce({ actor, project }: ProjectContext, what: keyof typeof VERBS, about: About) {
  const { subject, threadId, people = [], commentId, excerpt } = about;
  const verb = VERBS[what].replace("{names}", () => people.map(({ name }) => name).join(", "));
  return recordActivity(actor, {
    type: `comment.${what}`,
    summary: `${verb} ${subject.title}`,
    href: threadHref(subject, threadId),
    projectId: project.id,
    taskId: subject.key.taskId,
    runId: subject.key.runId ?? undefined,
    recipients: people.map(({ id }) => id),
    data: { thread: threadId, comment: commentId, excerpt },
  });
}
