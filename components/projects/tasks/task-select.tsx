"use client";

import { useState } from "react";
import { useOperation } from "@/components/core/hooks";
import { Field } from "@/components/ui/field";
import { SearchInput, Select } from "@/components/ui/input";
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
  const tasks = query.data?.items ?? [];
  return (
    <div className="flex min-w-0 grow items-end gap-2">
      <Field label="Task" className="grow" error={query.error?.message}>
        <Select value={value} onChange={({ target }) => onChange(target.value)}>
          {!tasks.some(({ key }) => key === value) && (
            <option value={value}>{value || (query.data && "The project has no tasks yet")}</option>
          )}
          {tasks.map(({ key, title }) => (
            <option key={key} value={key}>
              {key} {title}
            </option>
          ))}
        </Select>
      </Field>
      {searchBox}
    </div>
  );
}
