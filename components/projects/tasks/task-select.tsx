import { useState } from "react";
import { useOperation } from "@/components/core/hooks";
import { Choice } from "@/components/ui/choice";
import { SearchInput } from "@/components/ui/input";
import { useDebounced } from "@/components/ui/use-debounced";
import { listTasks } from "@/lib/projects/tasks/contracts";

/** The first page of a project's tasks, and a search box where there are more. */
export function useTaskSearch(project: string) {
  const [search, setSearch] = useState("");
  const q = useDebounced(search.trim()) || undefined;
  const query = useOperation(listTasks, { project, q }, { keepPrevious: true });
  const searchBox = (query.data?.nextCursor || search || q) && (
    <SearchInput
      className="w-44"
      placeholder="Search all tasks"
      value={search}
      onChange={({ target }) => setSearch(target.value)}
    />
  );
  return { query, searchBox };
}

interface TaskSelectProps {
  project: string;
  value: string;
  onChange: (key: string) => void;
}

export function TaskSelect({ project, value, onChange }: TaskSelectProps) {
  const { query, searchBox } = useTaskSearch(project);
  const options = query.data?.items.map(({ key, title }): [string, string] => [key, `${key} ${title}`]) ?? [];
  const prompt = options.length ? "Choose a task" : query.data && "The project has no tasks yet";
  if (!options.some(([key]) => key === value)) options.unshift([value, value || prompt || ""]);
  return (
    <div className="flex min-w-0 grow items-end gap-2">
      <Choice label="Task" className="grow" error={query.error?.message} {...{ value, onChange, options }} />
      {searchBox}
    </div>
  );
}
