import { GitMerge } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { DiffView } from "@/components/ui/diff-view";
import { QueryView } from "@/components/ui/query-view";
import type { ProjectFile } from "@/lib/projects/documents/contracts";
import { useRevisionText } from "../use-revision-text";
import { mergeTexts } from "./merge-texts";
import type { FileDraft } from "./use-file-draft";

interface ConflictProps {
  project: string;
  file: ProjectFile;
  draft: FileDraft;
  /** With the text to go on from, on top of the latest revision. */
  onResolve: (text: string) => void;
}

export function Conflict({ project, file, draft, onResolve }: ConflictProps) {
  const base = useRevisionText(project, file.path, draft.base);
  return (
    <div role="alert" className="flex flex-col gap-2">
      <Callout
        tone="warning"
        title={`${file.revision.authorName} saved revision ${file.latestRevision} while you were editing`}
        action={
          <>
            <Button size="sm" onClick={() => onResolve(draft.text)}>
              Keep only mine
            </Button>
            <Button
              size="sm"
              variant="primary"
              icon={GitMerge}
              disabled={base.data === undefined}
              onClick={() => onResolve(mergeTexts(base.data ?? "", draft.text, file.text))}
            >
              Merge both
            </Button>
          </>
        }
      >
        Your text is not saved yet, and nothing is lost. This is what they changed:
      </Callout>
      <QueryView query={base} loading={null}>
        {(text) => (
          <DiffView
            before={text}
            after={file.text}
            beforeLabel={`Revision ${draft.base}`}
            afterLabel={`Revision ${file.latestRevision}`}
            className="max-h-64 overflow-y-auto"
          />
        )}
      </QueryView>
    </div>
  );
}
