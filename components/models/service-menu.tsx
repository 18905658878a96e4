import { Ellipsis, Pencil, Trash2 } from "lucide-react";
import { useState, type ReactNode } from "react";
import { IconButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { Menu, MenuItem } from "@/components/ui/menu";

interface ServiceMenuProps {
  name: string;
  secret: "key" | "token";
  editDialog: (close: () => void) => ReactNode;
  /** The sentence that warns what removing the service will do. */
  consequence: string;
  onRemove: () => Promise<unknown>;
}

export function ServiceMenu({ name, secret, editDialog, consequence, onRemove }: ServiceMenuProps) {
  const [dialog, setDialog] = useState<"edit" | "remove">();
  const close = () => setDialog(undefined);
  return (
    <>
      <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${name}`} />}>
        <MenuItem icon={Pencil} onSelect={() => setDialog("edit")}>
          Change address or {secret}
        </MenuItem>
        <MenuItem icon={Trash2} danger onSelect={() => setDialog("remove")}>
          Remove
        </MenuItem>
      </Menu>
      {dialog === "edit" && editDialog(close)}
      <FormDialog
        open={dialog === "remove"}
        onOpenChange={close}
        title={`Remove ${name}?`}
        description={consequence}
        submitLabel="Remove"
        danger
        onSubmit={onRemove}
      />
    </>
  );
}
