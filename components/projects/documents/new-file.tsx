import { FilePlus } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { useAction } from "@/components/core/hooks";
import { InputField } from "@/components/ui/input-field";
import { useProject } from "../use-project";
import { Button } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { useShortcut } from "@/components/ui/use-shortcut";
import { saveFile } from "@/lib/projects/documents/contracts";
import { routes } from "@/lib/core/routes";

export function NewFile({ folder }: { folder: string }) {
  const { slug } = useProject();
  const router = useRouter();
  const [open, setOpen] = useState(false);
  const [name, setName] = useState("");
  const save = useAction(saveFile, { inlineError: true });
  useShortcut("c", "New document", () => setOpen(true));

  const path = [folder, name.trim().replace(/(^|\/)[^./]+$/, "$&.md")].filter(Boolean).join("/");
  async function create() {
    await save.mutateAsync({ project: slug, path, text: "", baseRevision: 0 });
    router.push(routes.editFile(slug, path));
  }

  return (
    <FormDialog
      open={open}
      onOpenChange={setOpen}
      trigger={<Button icon={FilePlus}>New document</Button>}
      title="New document"
      submitLabel="Create"
      disabled={!name.trim()}
      onSubmit={create}
    >
      <InputField
        label="File name"
        hint={<span className="font-mono wrap-anywhere">{path || "Markdown, YAML or text"}</span>}
        required
        placeholder="notes.md"
        value={name}
        onChange={setName}
      />
    </FormDialog>
  );
}
