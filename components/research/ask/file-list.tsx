import { CircleAlert, CircleCheck, LoaderCircle, TriangleAlert, X } from "lucide-react";
import { Status } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import type { QuestionFile } from "./use-question";
import { isBeingRead } from "./use-question-files";

const INTERRUPTED = "The page was closed while it was being read. Add it again.";

function stateOf(file: QuestionFile) {
  if (isBeingRead(file)) return { word: "Reading", icon: LoaderCircle, spin: true };
  if (!file.id)
    return {
      word: "Left out",
      icon: CircleAlert,
      tone: "danger" as const,
      note: file.problem ?? INTERRUPTED,
    };
  if (file.gaps?.length)
    return { word: "Gaps", icon: TriangleAlert, tone: "warning" as const, note: file.gaps.join(" ") };
  return { word: "Read", icon: CircleCheck, tone: "success" as const };
}

export function FileList({
  files,
  onRemove,
}: {
  files: QuestionFile[];
  onRemove: (file: QuestionFile) => void;
}) {
  if (!files.length) return null;
  return (
    <ul aria-label="The question’s files" className="divide-y rounded-lg border bg-surface">
      {files.map((file) => {
        const { word, note, ...look } = stateOf(file);
        return (
          <li key={file.key} className="flex items-start gap-3 py-1 pr-1 pl-3">
            <span role="status" className="flex w-20 shrink-0 py-1">
              <Status {...look}>{word}</Status>
            </span>
            <div className="min-w-0 grow py-1 wrap-anywhere">
              <p className="font-medium">{file.name}</p>
              {note && <p className="text-muted">{note}</p>}
            </div>
            <IconButton icon={X} label={`Remove ${file.name}`} onClick={() => onRemove(file)} />
          </li>
        );
      })}
    </ul>
  );
}
