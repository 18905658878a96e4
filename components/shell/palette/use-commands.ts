import { ClipboardPaste, Folder, FolderPlus, FolderUp, MessageCircleQuestion, Plus, Zap } from "lucide-react";
import { useCan, useMe } from "@/components/accounts/me";
import { useActiveShortcuts } from "@/components/ui/use-shortcut";
import { routes } from "@/lib/core/routes";
import { FOOT_PAGES, MAIN_PAGES, projectPages, settingsPages, type Destination } from "../navigation";
import { useCurrentProject } from "../use-current-project";
import type { Entry } from "./entry";

const page = (destination: Destination, hint?: string): Entry => ({
  ...destination,
  id: destination.href,
  hint,
});

/** Every page, and every action that is on offer here. */
export function useCommands() {
  const me = useMe();
  const canEdit = useCan("editor");
  const { project, projects } = useCurrentProject();

  const shortcuts = useActiveShortcuts().filter(({ palette }) => palette);
  const bound = (everywhere: boolean) =>
    shortcuts
      .filter((shortcut) => shortcut.everywhere === everywhere)
      .map(({ label, keys, run }): Entry => ({ id: label, label, keys, run, icon: Zap }));
  const anywhere: Destination[] = [
    ...(project
      ? [
          { label: "Ask a question", icon: MessageCircleQuestion, href: routes.ask(project.slug) },
          { label: "New task", icon: Plus, href: `${routes.project(project.slug)}?new=task` },
          { label: "Paste a document", icon: ClipboardPaste, href: routes.paste(project.slug) },
        ]
      : []),
    { label: "New project", icon: FolderPlus, href: `${routes.projects}?new=project` },
    { label: "Import a project", icon: FolderUp, href: routes.import() },
  ];
  const actions = [
    ...bound(false),
    ...(canEdit ? anywhere.map((action) => page(action)) : []),
    ...bound(true),
  ];

  return {
    actions: actions.filter(
      ({ label }, index) => index === actions.findIndex((first) => first.label === label),
    ),
    pages: [
      ...(project ? projectPages(project.slug).map((each) => page(each, project.name)) : []),
      ...[...MAIN_PAGES, ...FOOT_PAGES].map((each) => page(each)),
      ...settingsPages(me).map((each) => page(each, "Settings")),
    ],
    projects: projects.map(({ id, slug, name }): Entry => ({
      id,
      label: name,
      icon: Folder,
      href: routes.project(slug),
    })),
  };
}
