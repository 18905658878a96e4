"use client";

import { useState } from "react";
import { useAction } from "@/components/core/hooks";
import { InputField } from "@/components/ui/input-field";
import { useProject } from "../use-project";
import { FormDialog } from "@/components/ui/form-dialog";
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
      <InputField
        label="Folder"
        hint={`Its name must begin with ${task.key}.`}
        required
        className="font-mono"
        value={folder}
        onChange={setFolder}
      />
    </FormDialog>
  );
}
