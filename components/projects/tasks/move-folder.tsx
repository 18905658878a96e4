"use client";

import { useState } from "react";
import { useAction } from "@/components/core/hooks";
import { useProject } from "../use-project";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input } from "@/components/ui/input";
import { moveTaskFolder } from "@/lib/projects/tasks/contracts";
import { useTask } from "./use-task";

export function MoveFolder({ onClose }: { onClose: () => void }) {
  const { slug } = useProject();
  const task = useTask();
  const [folder, setFolder] = useState(task.folder ?? "");
  const move = useAction(moveTaskFolder, { inlineError: true });
  return (
    <FormDialog
      open
      onOpenChange={onClose}
      title="Move the task’s folder"
      description="Its files keep their history and their comments."
      submitLabel="Move"
      disabled={folder.trim() === task.folder}
      onSubmit={() => move.mutateAsync({ project: slug, task: task.key, folder: folder.trim() })}
    >
      <Field label="Folder" hint={`Its name must begin with ${task.key}.`}>
        <Input
          required
          className="font-mono"
          value={folder}
          onChange={(event) => setFolder(event.target.value)}
        />
      </Field>
    </FormDialog>
  );
}
