import { CircleDot, FileText, MessageSquare } from "lucide-react";
import { useOperation } from "@/components/core/hooks";
import { useDebounced } from "@/components/ui/use-debounced";
import { baseName, folderName } from "@/lib/projects/documents/path-rules";
import { searchFiles } from "@/lib/projects/documents/contracts";
import { routes } from "@/lib/core/routes";
import { listTasks, searchTasks } from "@/lib/projects/tasks/contracts";
import { searchComments } from "@/lib/team/comments/contracts";
import type { Entry } from "./entry";

/** A task has a RES.md in every iteration, so the name alone does not say which. */
function insideTask(path: string, key: string) {
  const parts = path.split("/");
  return parts
    .slice(-2)
    .filter((part, index) => index > 0 || !part.includes(key))
    .join("/");
}

const marked = (parts: { text: string; match: boolean }[]) =>
  parts.map(({ text, match }, index) => (match ? <mark key={index}>{text}</mark> : text));

/** What the server finds for what was typed: this project's tasks, documents and comments, and other projects' tasks. */
export function useFound(project: string | undefined, typed: string) {
  const q = useDebounced(typed, 120);
  const input = { project: project ?? "", q };
  const options = { enabled: Boolean(project && q), keepPrevious: true };
  const tasks = useOperation(listTasks, { ...input, limit: 100 }, options);
  const files = useOperation(searchFiles, input, options);
  const others = useOperation(searchTasks, { q, except: project }, options);
  const comments = useOperation(searchComments, input, options);
  const queries = [tasks, files, comments, others];
  const wanted = <Item,>(items: Item[] = []) => (typed ? items : []);
  return {
    pending:
      Boolean(project) &&
      (q !== typed ||
        queries.some(
          ({ isFetching, isLoading, isPlaceholderData }) => isLoading || (isPlaceholderData && isFetching),
        )),
    error: queries.find(({ error }) => error)?.error,
    tasks: wanted(tasks.data?.items).map(({ key, title }): Entry => ({
      id: `task ${key}`,
      label: title,
      hint: key,
      icon: CircleDot,
      href: routes.task(input.project, key),
    })),
    elsewhere: wanted(others.data?.items).map(({ key, title, project: { slug, name } }): Entry => ({
      id: `task ${slug} ${key}`,
      label: title,
      hint: `${key} · ${name}`,
      icon: CircleDot,
      href: routes.task(slug, key),
    })),
    documents: wanted(files.data?.items).map(({ path, task, source, line, parts }): Entry => ({
      id: `file ${path}`,
      label: source ? `${source.id} ${source.title}` : task ? insideTask(path, task.key) : baseName(path),
      hint: task ? `${task.key} ${task.title}` : folderName(path),
      icon: FileText,
      href:
        source && task
          ? routes.source(input.project, task.key, source.id, { page: source.page })
          : routes.file(input.project, path, line),
      detail: marked(parts),
    })),
    comments: wanted(comments.data?.items).map(({ id, authorName, about, href, parts }): Entry => ({
      id: `comment ${id}`,
      label: authorName,
      hint: about,
      icon: MessageSquare,
      href,
      detail: marked(parts),
    })),
  };
}
