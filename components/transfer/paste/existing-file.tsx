import { useProject } from "@/components/projects/use-project";
import { LinkButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { DiffView } from "@/components/ui/diff-view";
import { QueryView } from "@/components/ui/query-view";
import { Checkbox } from "@/components/ui/toggles";
import type { OutputOf } from "@/lib/core/api/contract";
import type { previewPaste } from "@/lib/transfer/contracts";
import { routes } from "@/lib/core/routes";
import { useRevisionText } from "@/components/projects/documents/use-revision-text";

interface ExistingFileProps {
  path: string;
  existing: NonNullable<OutputOf<typeof previewPaste>["existing"]>;
  text: string;
  agreed: boolean;
  onAgree: (replaces: { path: string; revision: number } | undefined) => void;
}

/** The file that is where the pasted text would go. It is replaced only by someone who has been shown it. */
export function ExistingFile({ path, existing, text, agreed, onAgree }: ExistingFileProps) {
  const { revision, authorName, standing } = existing;
  const project = useProject().slug;
  const current = useRevisionText(project, path, revision);
  const open = (
    <LinkButton size="sm" href={routes.file(project, path)}>
      Open the file
    </LinkButton>
  );
  if (standing === "same")
    return <Callout tone="info" title="This text is saved there already" action={open} />;
  if (standing === "older")
    return (
      <Callout tone="warning" title="This is an earlier version of that file" action={open}>
        {authorName} has saved revision {revision} since. To go back, restore the earlier one from the file’s
        history.
      </Callout>
    );
  return (
    <>
      <Callout tone="warning" title="That file exists">
        Saving would change it as shown here. The present revision stays in its history.
      </Callout>
      <QueryView query={current}>
        {(before) => (
          <>
            <DiffView
              before={before}
              after={text}
              beforeLabel={`Revision ${revision}`}
              afterLabel="Pasted text"
              className="max-h-80 overflow-y-auto"
            />
            <Checkbox
              label={`Replace revision ${revision}, by ${authorName}`}
              checked={agreed}
              onChange={(checked) => onAgree(checked ? { path, revision } : undefined)}
            />
          </>
        )}
      </QueryView>
    </>
  );
}
