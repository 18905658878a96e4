import type { Root } from "hast";
import { Check, Ellipsis, Pencil, Trash2 } from "lucide-react";
import { useMemo, useState } from "react";
import { api, useAction } from "@/components/core/hooks";
import { BeneathContext } from "@/components/markdown/context";
import { Markdown } from "@/components/markdown/markdown";
import { wrapTerms } from "@/components/markdown/wrap-terms";
import { useCan, useMe } from "@/components/accounts/me";
import { Avatar } from "@/components/ui/avatar";
import { Status } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { FormDialog } from "@/components/ui/form-dialog";
import { Menu, MenuItem } from "@/components/ui/menu";
import { RelativeTime } from "@/components/ui/relative-time";
import {
  acceptSuggestion,
  deleteComment,
  editComment,
  type CommentView,
  type ThreadView,
} from "@/lib/team/comments/contracts";
import { mentionPattern } from "@/lib/team/comments/mentions";
import { Composer } from "./composer";
import { focusById } from "./focus";
import { usePeople } from "./mention-box";
import type { Subject } from "./subject";
import { useCommentEditDraft } from "./use-thread-drafts";

interface CommentProps {
  subject: Subject;
  thread: ThreadView;
  comment: CommentView;
}

export function Comment(props: CommentProps) {
  const { project } = props.subject;
  const { id, authorId, authorName, body, suggestion, createdAt, editedAt, isHandover } = props.comment;
  const me = useMe();
  const isMine = useCan("reviewer") && authorId === me.id;
  const [doing, setDoing] = useState<"editing" | "deleting">();
  const [draft, setDraft] = useCommentEditDraft(props.comment);
  const base = draft?.base ?? body;
  const remove = useAction(deleteComment, { inlineError: true });
  return (
    <div className="grid grid-cols-[auto_minmax(0,1fr)] gap-x-2 gap-y-0.5">
      <Avatar name={authorName} />
      <div className="flex h-5 items-center gap-2">
        <span className="truncate font-semibold">{authorName}</span>
        <span className="grow text-xs whitespace-nowrap text-faint">
          <RelativeTime time={createdAt} />
          {editedAt && " · edited"}
        </span>
        {(isMine || me.role === "owner") && (
          <Menu trigger={<IconButton icon={Ellipsis} label="Comment actions" />}>
            {isMine && !isHandover && (
              <MenuItem icon={Pencil} onSelect={() => setDoing("editing")}>
                Edit
              </MenuItem>
            )}
            <MenuItem icon={Trash2} danger onSelect={() => setDoing("deleting")}>
              Delete
            </MenuItem>
          </Menu>
        )}
      </div>
      <div className="col-start-2 flex flex-col gap-2">
        {draft && base !== body && draft.text.trim() !== body && (
          <Callout
            tone="warning"
            title="You have reworded this elsewhere since you began"
            action={
              <Button size="sm" onClick={() => setDraft({ ...draft, base: body })}>
                Keep the text below
              </Button>
            }
          >
            {body}
          </Callout>
        )}
        {doing === "editing" || draft ? (
          <Composer
            project={project}
            name={`edit:${id}`}
            words={draft ?? { text: body }}
            onChange={(words) => setDraft({ text: words?.text ?? "", base })}
            placeholder="Your comment"
            submitLabel="Save"
            onSubmit={(said) =>
              api.call(editComment, { project, comment: id, body: said.body, baseBody: base })
            }
            onClose={() => {
              setDraft(undefined);
              setDoing(undefined);
              focusById(props.thread.id);
            }}
          />
        ) : (
          body && <CommentBody project={project} text={body} />
        )}
        {suggestion !== null && <Suggestion {...props} />}
      </div>
      <FormDialog
        open={doing === "deleting"}
        onOpenChange={() => setDoing(undefined)}
        title="Delete this comment?"
        description="This cannot be undone."
        submitLabel="Delete"
        danger
        onSubmit={() => remove.mutateAsync({ project, comment: id })}
      />
    </div>
  );
}

export function CommentBody({ project, text }: { project: string; text: string }) {
  const people = usePeople(project);
  const plugins = useMemo(
    () => [() => (tree: Root) => wrapTerms(tree, mentionPattern(people), "mark")],
    [people],
  );
  return (
    <BeneathContext value={undefined}>
      <Markdown
        compact
        text={text}
        rehypePlugins={plugins}
        className="[&_mark]:bg-accent-soft [&_mark]:px-0.5 [&_mark]:font-medium [&_mark]:text-accent"
      />
    </BeneathContext>
  );
}

function Suggestion({ subject, thread, comment }: CommentProps) {
  const mayAccept = useCan(subject.run ? "reviewer" : "editor") && !thread.outdated && !thread.resolvedBy;
  const accept = useAction(acceptSuggestion);
  const line = "block px-2 py-1 font-mono text-xs wrap-anywhere whitespace-pre-wrap no-underline before:mr-2";
  return (
    <div className="overflow-hidden rounded-md border bg-surface">
      <del className={`${line} bg-danger-soft before:content-['−']`}>{thread.source}</del>
      {comment.suggestion && (
        <ins className={`${line} bg-success-soft before:content-['+']`}>{comment.suggestion}</ins>
      )}
      <div className="flex min-h-9 items-center justify-between gap-2 pr-1 pl-2 text-xs text-muted">
        {comment.acceptedBy ? (
          <Status tone="success" icon={Check}>
            Accepted by {comment.acceptedBy}
          </Status>
        ) : (
          "Suggested edit"
        )}
        {mayAccept && !comment.acceptedBy && (
          <Button
            size="sm"
            loading={accept.isPending}
            onClick={() => {
              focusById(thread.id);
              accept.mutate({ project: subject.project, comment: comment.id });
            }}
          >
            Accept
          </Button>
        )}
      </div>
    </div>
  );
}
