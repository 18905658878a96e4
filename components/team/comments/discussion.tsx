import { api, useOperation } from "@/components/core/hooks";
import { useDraft } from "@/components/core/drafts/use-draft";
import { useCan } from "@/components/accounts/me";
import { QueryView } from "@/components/ui/query-view";
import { listThreads, startThread, type ThreadView } from "@/lib/team/comments/contracts";
import { Composer, type Words } from "./composer";
import { draftKeyOf, nameOf, type Subject } from "./subject";
import { Thread } from "./thread";

interface DiscussionProps {
  subject: Subject;
  only?: (thread: ThreadView) => boolean;
  withoutBox?: boolean;
  hint?: string;
}

/** Threads in a list, and a box to begin one about the whole subject. */
export function Discussion({
  subject,
  only = () => true,
  withoutBox,
  hint = "Leave a comment",
}: DiscussionProps) {
  const query = useOperation(listThreads, subject);
  const canComment = useCan("reviewer");
  const [words, setWords] = useDraft<Words>(
    `comment:${draftKeyOf(subject)}`,
    `Comment on ${nameOf(subject)}`,
  );
  return (
    <div className="flex flex-col gap-2 empty:hidden print:hidden">
      <QueryView
        query={query}
        loading={<></>}
        empty={!canComment && subject.hypothesis && <p className="text-muted">No comments yet.</p>}
      >
        {({ items }) =>
          items.filter(only).map((thread) => <Thread key={thread.id} subject={subject} thread={thread} />)
        }
      </QueryView>
      {canComment && (!withoutBox || words) && (
        <Composer
          project={subject.project}
          name="comment"
          words={words}
          onChange={setWords}
          placeholder={hint}
          submitLabel="Comment"
          onSubmit={(said) => api.call(startThread, { ...subject, ...said })}
        />
      )}
    </div>
  );
}
