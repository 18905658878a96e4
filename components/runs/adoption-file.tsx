"use client";

import Link from "next/link";
import { Badge } from "@/components/ui/badge";
import { Checkbox } from "@/components/ui/toggles";
import type { OutputOf } from "@/lib/core/api/contract";
import { routes } from "@/lib/core/routes";
import type { getAdoption } from "@/lib/runs/contracts";
import type { RunSummary } from "@/lib/runs/schemas";
import { inWords } from "@/lib/tfw/markdown/write";
import { plural } from "@/lib/core/text";
import { flagMessages } from "./labels";

export type PlannedFile = OutputOf<typeof getAdoption>["files"][number];

/** Whether the reader's own approval would not be enough. */
export const lacksOthers = ({ gate }: PlannedFile) => !!gate && gate.missing > (gate.mayApprove ? 1 : 0);

interface AdoptionFileProps {
  run: RunSummary;
  file: PlannedFile;
  replaces: boolean;
  onReplace: (replaces: boolean) => void;
}

/** What adopting a run would do with one of its files. */
export function AdoptionFile({ run, file, replaces, onReplace }: AdoptionFileProps) {
  const { path, state, theirs } = file;
  const name = path.split("/").at(-1);
  const isWritten = state === "new" || replaces;
  const fate = { new: "Added", same: "Already there", differs: replaces ? "Replaced" : "Left out" }[state];
  return (
    <li className="flex flex-col gap-1 px-3 py-2 wrap-anywhere">
      <div className="flex items-baseline justify-between gap-3">
        <FileName run={run} file={file} />
        <Badge tone={replaces ? "warning" : isWritten ? "success" : "neutral"}>{fate}</Badge>
      </div>
      {state === "differs" && (
        <>
          <p className="text-xs text-muted">
            The task has{" "}
            <Link href={routes.file(run.project, path)} target="_blank" className="link">
              its own {name}
            </Link>
            {!!theirs?.writtenBy.length && `, by ${inWords(theirs.writtenBy)}`}.
          </p>
          <Checkbox label={`Replace ${name}`} checked={replaces} onChange={onReplace} />
        </>
      )}
      {isWritten && <FileStanding file={file} />}
    </li>
  );
}

/** The file's name links to the stage's output, so that it can be read before approving or adopting. */
export function FileName({ run, file }: { run: RunSummary; file: PlannedFile }) {
  const { stage, path, writtenBy } = file;
  return (
    <p title={path} className="min-w-0">
      <Link href={routes.run(run.project, run.id, stage)} className="font-medium hover:underline">
        {path.split("/").at(-1)}
      </Link>{" "}
      {writtenBy.length > 0 && <span className="text-xs text-muted">by {inWords(writtenBy)}</span>}
    </p>
  );
}

/** The approvals that a file lacks, and its flags. */
export function FileStanding({ file }: { file: PlannedFile }) {
  const { gate, flags } = file;
  return (
    <>
      {gate && (
        <p className="text-xs text-muted">
          {lacksOthers(file)
            ? `Needs ${plural(gate.missing, "approval")}${gate.awaited.length ? `. Open to ${gate.awaited.join(", ")}` : ""}.`
            : "Needs one approval, and yours counts."}
        </p>
      )}
      {flagMessages(flags).map((message) => (
        <p key={message} className="text-xs text-warning">
          {message}
        </p>
      ))}
    </>
  );
}
