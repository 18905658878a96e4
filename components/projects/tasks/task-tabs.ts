import { Activity, BookMarked, FileText, Grid3x3, Lightbulb, ListChecks, Repeat } from "lucide-react";
import { routes, type TaskTab } from "@/lib/core/routes";
import type { TaskDetail } from "@/lib/projects/tasks/contracts";
import { GLOSSARY } from "@/lib/core/glossary";

export function taskTabs(project: string, task: TaskDetail) {
  const href = (tab?: TaskTab) => routes.task(project, task.key, tab);
  const sources = task.documents.filter(({ kind }) => kind === "source").length;
  return [
    { label: "Overview", icon: Lightbulb, href: href() },
    { label: "Iterations", icon: Repeat, href: href("iterations"), count: task.iterations.length },
    { label: GLOSSARY.space.word, icon: Grid3x3, href: href("space") },
    { label: "Records", icon: ListChecks, href: href("records") },
    { label: "Sources", icon: BookMarked, href: href("sources"), count: sources },
    { label: "Documents", icon: FileText, href: href("documents"), count: task.documents.length - sources },
    { label: "Activity", icon: Activity, href: href("activity") },
  ];
}
