import { BookMarked } from "lucide-react";
import { useState } from "react";
import { TaskSelect } from "@/components/projects/tasks/task-select";
import { AdditionList } from "@/components/sources/addition-list";
import { useAdditions } from "@/components/sources/use-additions";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Disclosure } from "@/components/ui/disclosure";
import { plural } from "@/lib/core/text";
import { baseName } from "@/lib/projects/documents/path-rules";
import { encodeFile } from "@/lib/sources/send-source";
import { sourcesAmong, type OfferedSource } from "@/lib/sources/offered-sources";
import type { Selection } from "@/lib/transfer/import/selection";
import type { ImportSummary } from "@/lib/transfer/import/upload";

interface OfferedSourcesProps {
  project: string;
  selection: Selection;
  summary: ImportSummary;
}

/** The PDF, Office, CSV and HTML files of an import. They stay on the person's machine until asked for. */
export function OfferedSources({ project, selection, summary }: OfferedSourcesProps) {
  const [left, setLeft] = useState(() => sourcesAmong(selection, summary));
  const [chosenTask, setChosenTask] = useState("");
  const { add } = useAdditions(project);
  const inTasks = left.filter(({ task }) => task);
  const outside = left.filter(({ task }) => !task);

  function send(files: OfferedSource[]) {
    setLeft(left.filter((file) => !files.includes(file)));
    add(
      files.map((file) => ({
        task: file.task ?? chosenTask,
        name: file.path,
        input: async () => ({ file: await encodeFile(baseName(file.path), file) }),
      })),
    );
  }

  const row = (file: OfferedSource) => (
    <div className="flex items-center justify-between gap-3">
      <p className="font-mono text-xs">{file.path}</p>
      <Button
        size="sm"
        aria-label={`Add ${file.path}`}
        disabled={!file.task && !chosenTask}
        onClick={() => send([file])}
      >
        Add
      </Button>
    </div>
  );
  return (
    <>
      {inTasks.length > 0 && (
        <Callout
          tone="info"
          icon={BookMarked}
          title={`Agents could search and quote ${plural(inTasks.length, "more file")}`}
          action={<Button onClick={() => send(inTasks)}>Add as sources</Button>}
        >
          Each goes to the task in whose folder it lies.
        </Callout>
      )}
      <Disclosure icon={BookMarked} title="Possible sources in the tasks’ folders" items={inTasks}>
        {row}
      </Disclosure>
      {outside.length > 0 && (
        <div className="flex flex-col gap-2">
          <p className="text-muted">
            {plural(outside.length, "file")} outside the tasks can be added to the task that you choose.
          </p>
          <TaskSelect project={project} value={chosenTask} onChange={setChosenTask} />
          <Disclosure icon={BookMarked} title="Possible sources outside the tasks" items={outside}>
            {row}
          </Disclosure>
        </div>
      )}
      <AdditionList project={project} />
    </>
  );
}
