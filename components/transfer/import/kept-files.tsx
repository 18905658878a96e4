import { useQuery } from "@tanstack/react-query";
import { ShieldCheck } from "lucide-react";
import { useState } from "react";
import { api } from "@/components/core/hooks";
import { Button } from "@/components/ui/button";
import { DiffView } from "@/components/ui/diff-view";
import { Disclosure } from "@/components/ui/disclosure";
import { FormDialog } from "@/components/ui/form-dialog";
import { QueryView } from "@/components/ui/query-view";
import { getFile } from "@/lib/projects/documents/contracts";
import type { OfferedFile } from "@/lib/transfer/import/selection";
import type { KeptFile } from "@/lib/transfer/import/upload";
import { plural } from "@/lib/core/text";
import { FileAndReason } from "./file-and-reason";

interface KeptFilesProps {
  project: string;
  kept: KeptFile[];
  files: OfferedFile[];
  onReplace: (file: KeptFile) => Promise<unknown>;
}

/** The files that an import left as they are on the board. Each can be compared, and then replaced. */
export function KeptFiles({ project, kept, files, onReplace }: KeptFilesProps) {
  const [openPath, setOpenPath] = useState<string>();
  const file = kept.find(({ path }) => path === openPath);
  const copy = files.find(({ path }) => path === openPath?.normalize());
  return (
    <>
      <Disclosure
        icon={ShieldCheck}
        tone={kept.some(({ conflict }) => conflict) ? "warning" : "info"}
        title={`${plural(kept.length, "file")} kept as on the board`}
        items={kept}
      >
        {({ path, reason }) => (
          <div className="flex items-center justify-between gap-3">
            <FileAndReason path={path} reason={reason} />
            <Button size="sm" aria-label={`Compare ${path}`} onClick={() => setOpenPath(path)}>
              Compare
            </Button>
          </div>
        )}
      </Disclosure>
      {file && copy && (
        <Comparison {...{ project, file, copy, onReplace }} onClose={() => setOpenPath(undefined)} />
      )}
    </>
  );
}

interface ComparisonProps extends Pick<KeptFilesProps, "project" | "onReplace"> {
  file: KeptFile;
  copy: OfferedFile;
  onClose: () => void;
}

function Comparison({ project, file, copy, onReplace, onClose }: ComparisonProps) {
  const { boardPath: path, boardHash } = file;
  const texts = useQuery({
    queryKey: ["importComparison", project, path, boardHash],
    queryFn: async () => ({
      before: boardHash ? (await api.call(getFile, { project, path })).text : "",
      // Loaded only now, since the detector of encodings is over a megabyte.
      after: (await import("@/lib/tfw/encoding")).decodeText(await copy.read()).text,
    }),
    gcTime: 0,
  });
  return (
    <FormDialog
      open
      onOpenChange={onClose}
      size="lg"
      title={boardHash ? "Replace the board’s version?" : "Bring the deleted file back?"}
      description={`${path} would change as shown here. Every earlier revision stays in its history.`}
      submitLabel="Use this copy"
      cancelLabel="Keep the board’s"
      disabled={!texts.data}
      onSubmit={() => onReplace(file)}
    >
      <QueryView query={texts}>
        {(both) => <DiffView {...both} beforeLabel="On the board" afterLabel="This copy" />}
      </QueryView>
    </FormDialog>
  );
}
