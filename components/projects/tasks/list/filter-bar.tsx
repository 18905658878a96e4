import { Archive, ListFilter, UserRound } from "lucide-react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Menu, MenuCheckItem } from "@/components/ui/menu";
import { toggled } from "@/components/ui/toggled";
import { UrlSearch } from "@/components/ui/url-search";
import { setUrlParams } from "@/components/ui/use-url-state";
import type { OutputOf } from "@/lib/core/api/contract";
import type { getTaskFilters } from "@/lib/projects/tasks/contracts";
import { Owner } from "../owner";
import { statusName, TaskStatus } from "../task-status";
import { isNarrowed, useTaskFilter } from "./use-task-filter";

const ACTIVE = "bg-accent-soft text-accent hover:bg-accent-soft hover:text-accent";

export const clearFilters = () => setUrlParams({ q: null, status: null, owner: null });

export function FilterBar({ choices }: { choices: OutputOf<typeof getTaskFilters> }) {
  const filter = useTaskFilter();
  const { status = [], owner, archived } = filter;
  const toggleStatus = (id: string, on: boolean) =>
    setUrlParams({ status: toggled(status, id, on).join(",") });
  return (
    <div className="flex flex-wrap items-center gap-1.5">
      <UrlSearch placeholder="Search tasks" className="w-full sm:mr-1 sm:w-64" />
      <Menu
        align="start"
        trigger={
          <Button variant="ghost" icon={ListFilter} className={cn(status.length && ACTIVE)}>
            <span className="max-w-56 truncate">
              Status{status.length > 0 && `: ${status.map(statusName).join(", ")}`}
            </span>
          </Button>
        }
      >
        {choices.statuses.map(({ id, count }) => (
          <MenuCheckItem
            key={id}
            keepOpen
            checked={status.includes(id)}
            onChange={(on) => toggleStatus(id, on)}
          >
            <TaskStatus status={id} className="grow" />
            {!archived && <span className="text-xs text-faint tabular-nums">{count}</span>}
          </MenuCheckItem>
        ))}
      </Menu>
      {choices.owners.length > 0 && (
        <Menu
          align="start"
          trigger={
            <Button variant="ghost" icon={UserRound} className={cn(owner && ACTIVE)}>
              Owner{owner && `: ${owner}`}
            </Button>
          }
        >
          {choices.owners.map((name) => (
            <MenuCheckItem
              key={name}
              checked={name === owner}
              onChange={(on) => setUrlParams({ owner: on ? name : null })}
            >
              <Owner name={name} />
            </MenuCheckItem>
          ))}
        </Menu>
      )}
      {(archived || choices.archived > 0) && (
        <Button
          variant="ghost"
          icon={Archive}
          aria-pressed={archived}
          className={cn(archived && ACTIVE)}
          onClick={() => setUrlParams({ archived: archived ? null : "1" })}
        >
          Archived <span className="font-normal tabular-nums">{choices.archived}</span>
        </Button>
      )}
      {isNarrowed(filter) && (
        <Button variant="ghost" className="font-normal" onClick={clearFilters}>
          Clear
        </Button>
      )}
    </div>
  );
}
