"use client";

import { Plus } from "lucide-react";
import { useState } from "react";
import { toast } from "sonner";
import { useAction } from "@/components/core/hooks";
import { Button } from "@/components/ui/button";
import { useShortcut } from "@/components/ui/use-shortcut";
import { addHypothesis } from "@/lib/research/hypotheses/contracts";
import { StatementDialog } from "./statement-dialog";
import { useTaskInput } from "./use-task-input";

export function AddHypothesis() {
  const input = useTaskInput();
  const [open, setOpen] = useState(false);
  const add = useAction(addHypothesis, { inlineError: true });
  useShortcut("c", "Add a hypothesis", () => setOpen(true));
  return (
    <>
      <Button icon={Plus} onClick={() => setOpen(true)}>
        <span>
          Add<span className="max-sm:sr-only"> hypothesis</span>
        </span>
      </Button>
      {open && (
        <StatementDialog
          title="Add a hypothesis"
          submitLabel="Add"
          onClose={() => setOpen(false)}
          onSubmit={async (statement) =>
            toast.success(`Added ${(await add.mutateAsync({ ...input, statement })).id} to the HL`)
          }
        />
      )}
    </>
  );
}
