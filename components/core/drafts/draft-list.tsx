import { PencilLine, Trash2 } from "lucide-react";
import { useState, useSyncExternalStore } from "react";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Dialog } from "@/components/ui/dialog";
import { FormDialog } from "@/components/ui/form-dialog";
import { RelativeTime } from "@/components/ui/relative-time";
import { plural } from "@/lib/core/text";
import { countDrafts, listDrafts, moveHere, watchDrafts, writeDraft, type StoredDraft } from "./draft-store";
import { isOpen, thisTab } from "./tabs";
import { usePerson } from "./use-draft";

const PREVIEW_LENGTH = 300;

/** Lists everything that a person has typed in this browser and not sent, even if its page has gone. */
export function DraftList() {
  const person = usePerson();
  const count = useSyncExternalStore(
    watchDrafts,
    () => countDrafts(person),
    () => 0,
  );
  const [open, setOpen] = useState(false);
  if (open && !count) setOpen(false);
  if (!count) return null;
  return (
    <Dialog
      open={open}
      onOpenChange={setOpen}
      title="Unsent drafts"
      description="Kept in this browser until you send or discard them."
      trigger={
        <Button variant="ghost" size="sm" icon={PencilLine} aria-label={`${count} unsent`}>
          <span aria-hidden className="max-sm:hidden">
            {plural(count, "draft")}
          </span>
        </Button>
      }
    >
      {open && (
        <ul className="divide-y">
          {listDrafts({ person }).map((draft) => (
            <DraftRow key={`${draft.subject} ${draft.tab}`} draft={draft} />
          ))}
        </ul>
      )}
    </Dialog>
  );
}

function textOf({ value }: StoredDraft): string {
  if (typeof value === "string") return value;
  if ("text" in value && typeof value.text === "string") return value.text;
  return Object.values(value)
    .filter((field) => field && typeof field === "string")
    .join("\n\n");
}

/** Both actions load the page afresh, because an open editor may hold a copy of its draft in memory. */
function DraftRow({ draft }: { draft: StoredDraft }) {
  const text = textOf(draft);
  const isHere = draft.tab === thisTab();
  function resume() {
    moveHere(draft);
    location.assign(draft.href);
  }
  function discard() {
    writeDraft(draft, undefined, draft.tab);
    if (isHere && new URL(draft.href, location.href).pathname === location.pathname) location.reload();
  }
  return (
    <li className="flex flex-col gap-1.5 py-3 first:pt-0 last:pb-0">
      <p className="font-medium wrap-anywhere">{draft.label}</p>
      {text && <p className="line-clamp-2 wrap-anywhere text-muted">{text.slice(0, PREVIEW_LENGTH)}</p>}
      <div className="flex flex-wrap items-center gap-1.5">
        <RelativeTime time={new Date(draft.typedAt)} className="text-xs text-muted" />
        {!isHere && isOpen(draft.tab) && <Badge>In another tab</Badge>}
        <span className="grow" />
        <Button size="sm" onClick={resume}>
          Continue here
        </Button>
        {text && <CopyButton text={text} label="Copy the text" />}
        <FormDialog
          danger
          size="sm"
          trigger={<IconButton icon={Trash2} label="Discard" />}
          title="Discard this draft?"
          description={draft.label}
          cancelLabel="Keep it"
          submitLabel="Discard"
          onSubmit={discard}
        />
      </div>
    </li>
  );
}
