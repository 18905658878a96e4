import { ArrowUpRight, MessageSquareWarning } from "lucide-react";
import { useOperation } from "@/components/core/hooks";
import { useProject } from "@/components/projects/use-project";
import { dateOf } from "@/components/sources/labels";
import { LinkButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { QueryView } from "@/components/ui/query-view";
import { routes } from "@/lib/core/routes";
import { readPassage, type Passage } from "@/lib/research/evidence/contracts";
import { webAddress } from "@/lib/sources/address";
import { nameOfSource } from "@/lib/tfw/evidence/citations";
import type { Checked } from "./checks";
import { PassageView } from "./passage-view";

/** A longer quotation would not fit an address, so the source opens at its page alone. */
const LONGEST_IN_ADDRESS = 600;

const hasPassage = (citation: Checked): citation is Passage => citation.document !== undefined;

interface PassageDialogProps {
  task: string;
  citation: Checked;
  onClose: () => void;
}

export function PassageDialog({ task, citation, onClose }: PassageDialogProps) {
  const { slug: project } = useProject();
  const { source, quote } = citation;
  const query = useOperation(
    readPassage,
    { project, task, source, sourceTask: citation.task, quote },
    { enabled: !hasPassage(citation) },
  );
  const passage = hasPassage(citation) ? citation : query.data;
  const { document, page } = passage ?? {};
  const address = document?.url && webAddress(document.url);
  const facts = document && [page && `Page ${page}`, dateOf(document), document.authors?.join(", ")];
  return (
    <Dialog
      open
      onOpenChange={onClose}
      size="lg"
      title={[nameOfSource(citation), document?.title].filter(Boolean).join(": ")}
      description={facts?.filter(Boolean).join(" · ")}
      footer={
        document && (
          <>
            {!document.path && (
              <p className="grow basis-48 text-xs text-muted">
                This run fetched the page, and the task does not hold this copy.
              </p>
            )}
            {address && (
              <LinkButton variant="ghost" icon={ArrowUpRight} href={address} target="_blank" rel="noreferrer">
                {new URL(address).host}
              </LinkButton>
            )}
            {document.path && (
              <LinkButton
                href={routes.source(project, document.task, source, {
                  page,
                  quote: passage?.range && quote && quote.length <= LONGEST_IN_ADDRESS ? quote : null,
                })}
              >
                {passage?.range ? "Open the source at this place" : "Open the source"}
              </LinkButton>
            )}
          </>
        )
      }
    >
      {document?.disputed && (
        <Callout
          tone="warning"
          icon={MessageSquareWarning}
          title={`${document.disputed_by ?? "Someone"} disputes this source`}
        >
          {document.disputed}
        </Callout>
      )}
      <QueryView query={{ data: passage, error: query.error, refetch: query.refetch }}>
        {(found) => <PassageView {...found} />}
      </QueryView>
    </Dialog>
  );
}
