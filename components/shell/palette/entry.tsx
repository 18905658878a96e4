import { Command } from "cmdk";
import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { Kbd } from "@/components/ui/kbd";

/** One row of the palette: a page to go to, or something to do. */
export type Entry = {
  id: string;
  label: string;
  icon: LucideIcon;
  /** Beside the label, and matched with it. */
  hint?: string;
  /** Under the label. */
  detail?: ReactNode;
  keys?: string | null;
} & ({ href: string } | { run: () => void });

export function EntryRow({ entry, onSelect }: { entry: Entry; onSelect: () => void }) {
  const { id, label, icon: Icon, hint, detail, keys } = entry;
  return (
    <Command.Item
      value={id}
      onSelect={onSelect}
      className="flex cursor-default gap-2.5 rounded-md px-2.5 py-2 aria-selected:bg-hover"
    >
      <Icon className="mt-0.5 text-faint" />
      <div className="min-w-0 grow">
        <div className="flex items-center gap-2">
          <span className="max-w-full shrink-0 truncate has-[+span]:max-w-3/4">{label}</span>
          {hint && <span className="truncate text-xs text-faint">{hint}</span>}
          {keys && <Kbd keys={keys} className="ml-auto pointer-coarse:hidden" />}
        </div>
        {detail && <div className="line-clamp-2 text-xs wrap-anywhere text-muted">{detail}</div>}
      </div>
    </Command.Item>
  );
}
