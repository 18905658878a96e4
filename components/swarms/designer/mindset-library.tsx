import { SearchX } from "lucide-react";
import { useState, type ReactNode } from "react";
import { useOperation } from "@/components/core/hooks";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/empty-state";
import { SearchInput } from "@/components/ui/input";
import { QueryView } from "@/components/ui/query-view";
import { listMindsets } from "@/lib/swarms/contracts";
import type { Stage } from "@/lib/swarms/schema";

interface MindsetLibraryProps {
  title: string;
  description: string;
  footer?: ReactNode;
  onPick: (stage: Stage) => void;
  onClose: () => void;
}

export function MindsetLibrary({ onPick, onClose, ...dialog }: MindsetLibraryProps) {
  const library = useOperation(listMindsets, {});
  const [search, setSearch] = useState("");
  const holds = (text: string) => text.toLowerCase().includes(search.trim().toLowerCase());
  const items = library.data?.items ?? [];
  const byName = items.filter(({ stage }) => holds(`${stage.mindset.name} ${stage.id}`));
  const found = [...new Set([...byName, ...items.filter(({ stage }) => holds(stage.mindset.text))])];

  return (
    <Dialog
      {...dialog}
      open
      size="lg"
      onOpenChange={onClose}
      onSubmit={() => found[0] && onPick(found[0].stage)}
    >
      <SearchInput
        placeholder="Search Mindsets"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <QueryView
        query={library}
        isEmpty={() => !found.length}
        empty={<EmptyState icon={SearchX} title="No Mindset matches" />}
      >
        {() => (
          <ul className="grid gap-2 sm:grid-cols-2">
            {found.map(({ stage, swarm, project }, index) => (
              <li key={index} className="min-w-0">
                <button
                  type="button"
                  className="flex size-full flex-col gap-1 rounded-lg border p-3 text-left hover:border-line-strong hover:bg-subtle"
                  onClick={() => onPick(stage)}
                >
                  <span className="flex w-full items-baseline justify-between gap-2">
                    <span className="font-medium wrap-anywhere">{stage.mindset.name}</span>
                    <span className="truncate text-xs text-faint">
                      {project ? `${swarm} in ${project}` : `${swarm} preset`}
                    </span>
                  </span>
                  <span className="line-clamp-2 text-xs text-muted">{stage.mindset.text}</span>
                </button>
              </li>
            ))}
          </ul>
        )}
      </QueryView>
    </Dialog>
  );
}
