"use client";

import Link from "next/link";
import { Badge } from "@/components/ui/badge";
import { Checkbox } from "@/components/ui/toggles";
import type { OutputOf } from "@/lib/api/contract";
import { routes } from "@/lib/routes";
import type { getAdoption } from "@/lib/runs/contracts";
import { inWords } from "@/lib/swarms/compose/markdown";
import { plural } from "@/lib/text";

export type PlannedFile = OutputOf<typeof getAdoption>["files"][number];

/** Whether the reader's own approval would not be enough. */
export const lacksOthers = ({ gate }: PlannedFile) => !!gate && gate.missing > (gate.mayApprove ? 1 : 0);

interface AdoptionFileProps {
  project: string;
  file: PlannedFile;
  replaces: boolean;
  onReplace: (replaces: boolean) => void;
}

/** What adopting a run would do with one of its files. */
export function AdoptionFile({ project, file, replaces, onReplace }: AdoptionFileProps) {
  const { path, state, theirs, writtenBy, gate, flags } = file;
  const name = path.split("/").at(-1);
  const isWritten = state === "new" || replaces;
  const fate = { new: "Added", same: "Already there", differs: replaces ? "Replaced" : "Left out" }[state];
  return (
    <li className="flex flex-col gap-1 px-3 py-2 wrap-anywhere">
      <div className="flex items-baseline justify-between gap-3">
        <p title={path} className="min-w-0">
          <span className="font-medium">{name}</span>{" "}
          {writtenBy.length > 0 && <span className="text-xs text-muted">by {inWords(writtenBy)}</span>}
        </p>
        <Badge tone={replaces ? "warning" : isWritten ? "success" : "neutral"}>{fate}</Badge>
      </div>
      {state === "differs" && (
        <>
          <p className="text-xs text-muted">
            The task has{" "}
            <Link href={routes.file(project, path)} target="_blank" className="link">
              its own {name}
            </Link>
            {!!theirs?.writtenBy.length && `, by ${inWords(theirs.writtenBy)}`}.
          </p>
          <Checkbox label={`Replace ${name}`} checked={replaces} onChange={onReplace} />
        </>
      )}
      {isWritten && gate && (
        <p className="text-xs text-muted">
          {lacksOthers(file)
            ? `Needs ${plural(gate.missing, "approval")}${gate.awaited.length ? `. Open to ${gate.awaited.join(", ")}` : ""}.`
            : "Needs one approval, and yours counts."}
        </p>
      )}
      {isWritten &&
        flags.map(({ message }) => (
          <p key={message} className="text-xs text-warning">
            {message}
          </p>
        ))}
    </li>
  );
}
