import { useRouter } from "next/navigation";
import { useState } from "react";
import { useAction } from "@/components/core/hooks";
import { Button } from "@/components/ui/button";
import { Dialog, DialogCancel } from "@/components/ui/dialog";
import { InputField } from "@/components/ui/input-field";
import { createProject } from "@/lib/projects/contracts";
import { routes } from "@/lib/core/routes";

export function NewProject({ open, onClose }: { open: boolean; onClose: () => void }) {
  const router = useRouter();
  const [name, setName] = useState("");
  const create = useAction(createProject, {
    inlineError: true,
    onSuccess: ({ slug }) => router.replace(routes.project(slug)),
  });
  return (
    <Dialog
      open={open}
      onOpenChange={onClose}
      size="sm"
      title="New project"
      description="It holds tasks, their documents and the swarms that research them."
      onSubmit={() => create.mutate({ name })}
      footer={
        <>
          <DialogCancel />
          <Button type="submit" variant="primary" loading={create.isPending || create.isSuccess}>
            Create project
          </Button>
        </>
      }
    >
      <InputField
        label="Name"
        error={create.error?.message}
        required
        maxLength={120}
        value={name}
        onChange={setName}
      />
    </Dialog>
  );
}
