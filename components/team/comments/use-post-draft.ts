import { useRef } from "react";
import { useAction } from "@/components/core/hooks";
import { setUrlParams } from "@/components/ui/use-url-state";
import { postComments } from "@/lib/team/comments/contracts";
import { SENDING_DRAFTS, type AtStage, type DecisionDraft } from "@/components/runs/gates/gate-drafts";

/** Posts what was written for a decision as comments, and scrolls to the last of them. */
export function usePostDraft({ run, stage }: AtStage, draft: DecisionDraft) {
  const sent = useRef(draft.said);
  const { mutate, isPending } = useAction(postComments, {
    mutationKey: SENDING_DRAFTS,
    onSuccess({ items }) {
      draft.forget(sent.current);
      setUrlParams({ thread: items.at(-1)?.id ?? null });
    },
  });
  function post() {
    sent.current = draft.said;
    mutate({ run: run.id, stage: stage.id, comments: draft.asComments });
  }
  return { post, isPending };
}
