import { useMutation, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { api, useOperation } from "@/components/core/hooks";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { formatBytes } from "@/components/ui/format";
import { Progress } from "@/components/ui/progress";
import { InputField } from "@/components/ui/input-field";
import type { Selection } from "@/lib/transfer/import/selection";
import {
  replaceKept,
  taskFoldersOf,
  uploadFiles,
  type ImportSummary,
  type KeptFile,
} from "@/lib/transfer/import/upload";
import { createProject, listProjects } from "@/lib/projects/contracts";
import { formatNumber, plural } from "@/lib/core/text";
import { KeptFiles } from "./kept-files";
import { OfferedSources } from "./offered-sources";
import { Summary } from "./summary";

interface UploadProps {
  /** The slug of an existing project. */
  into?: string;
  pickedName: string;
  selection: Selection;
  onRestart: () => void;
}

export function Upload({ into, pickedName, selection, onRestart }: UploadProps) {
  const queries = useQueryClient();
  const { files } = selection;
  // Kept once it is created, so that trying again completes the same project.
  const [project, setProject] = useState(into);
  const [name, setName] = useState(pickedName.replace(/\.zip$/i, ""));
  const [done, setDone] = useState(0);
  const [summary, setSummary] = useState<ImportSummary>();
  const [taskCount] = useState(() => taskFoldersOf(files).length);
  const projects = useOperation(listProjects, {}).data?.items;
  const namesake = project ? undefined : projects?.find((other) => other.name === name.trim());
  const upload = useMutation({
    mutationFn: async (existing?: string) => {
      const slug = existing ?? (await api.call(createProject, { name })).slug;
      setProject(slug);
      return uploadFiles(api, slug, selection, { onProgress: setDone });
    },
    onSuccess: setSummary,
    onSettled: () => void queries.invalidateQueries(),
  });

  if (project && summary) {
    const replace = async (file: KeptFile) => {
      const result = await replaceKept(api, project, selection, summary, [file]);
      setSummary(result);
      void queries.invalidateQueries();
      if (result.kept.some(({ path }) => path === file.path))
        throw new Error("It has changed on the board again. Look at the new difference first.");
    };
    return (
      <Summary project={project} summary={summary}>
        <KeptFiles project={project} kept={summary.kept} files={files} onReplace={replace} />
        <OfferedSources {...{ project, selection, summary }} />
      </Summary>
    );
  }
  return (
    <form
      className="rounded-xl border"
      onSubmit={(event) => {
        event.preventDefault();
        upload.mutate(project);
      }}
    >
      <div className="flex flex-col gap-4 p-4">
        <div>
          <h2 className="text-base font-semibold wrap-anywhere">{pickedName || "The dropped files"}</h2>
          <p className="text-muted">
            {plural(files.length, "file")} · {plural(taskCount, "task folder")} ·{" "}
            {formatBytes(files.reduce((sum, { size }) => sum + size, 0))}
          </p>
        </div>
        {!into && (
          <InputField
            label="Project name"
            autoFocus
            required
            maxLength={120}
            disabled={Boolean(project)}
            value={name}
            onChange={setName}
          />
        )}
        {namesake && !upload.isPending && (
          <Callout
            tone="info"
            title="A project has this name already"
            action={
              <Button size="sm" onClick={() => upload.mutate(namesake.slug)}>
                Update that one
              </Button>
            }
          >
            Importing here makes a second one beside it.
          </Callout>
        )}
        {upload.isPending && (
          <div>
            <Progress label="Import" value={done} max={files.length} />
            <p className="mt-1.5 text-xs text-muted tabular-nums">
              {done
                ? `${formatNumber(done)} of ${plural(files.length, "file")}.`
                : "Sending and reading the files…"}{" "}
              Keep this page open.
            </p>
          </div>
        )}
        {upload.error && (
          <Callout tone="danger" title={upload.error.message}>
            {project && "What came in so far is kept. Importing again completes it."}
          </Callout>
        )}
      </div>
      <div className="flex justify-end gap-2 rounded-b-xl border-t bg-subtle px-4 py-2.5">
        <Button variant="ghost" disabled={upload.isPending} onClick={onRestart}>
          Choose another
        </Button>
        <Button type="submit" variant="primary" autoFocus={Boolean(into)} loading={upload.isPending}>
          Import {plural(files.length, "file")}
        </Button>
      </div>
    </form>
  );
}
