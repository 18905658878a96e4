import { ChevronsUpDown, LayoutGrid, Search } from "lucide-react";
import { useRouter } from "next/navigation";
import { InboxCount } from "@/components/team/inbox-count";
import { ProjectMark } from "@/components/projects/project-mark";
import { cn } from "@/components/ui/cn";
import { useCurrentHref } from "@/components/ui/current-link";
import { Kbd } from "@/components/ui/kbd";
import { Link } from "@/components/ui/link";
import { Logo } from "@/components/ui/logo";
import { Menu, MenuCheckItem, MenuItem, MenuSeparator } from "@/components/ui/menu";
import type { ProjectSummary } from "@/lib/projects/contracts";
import { routes } from "@/lib/core/routes";
import { AccountMenu } from "./account-menu";
import { NAV_ROW, NavLink } from "./nav-link";
import { FOOT_PAGES, MAIN_PAGES, projectPages, type Destination } from "./navigation";
import { useCurrentProject } from "./use-current-project";

export function Sidebar({ onSearch, onHelp }: { onSearch: () => void; onHelp: () => void }) {
  const { project, projects } = useCurrentProject();
  const inProject = project ? projectPages(project.slug) : [];
  const current = useCurrentHref([...MAIN_PAGES, ...inProject, ...FOOT_PAGES].map(({ href }) => href));
  const link = (page: Destination) => (
    <NavLink key={page.href} to={page} current={page.href === current}>
      {page.href === routes.inbox && <InboxCount className="ml-auto" />}
    </NavLink>
  );
  return (
    <nav aria-label="Main" className="flex h-full flex-col gap-px overflow-y-auto p-2">
      <Link
        href={routes.projects}
        className="mb-1 flex h-11 shrink-0 items-center gap-2 rounded-md px-1.5 text-base font-semibold tracking-tight"
      >
        <Logo className="size-5" />
        swarmboard
      </Link>
      <button type="button" className={NAV_ROW} onClick={onSearch}>
        <Search className="text-faint" />
        Search
        <Kbd keys="mod+k" className="ml-auto pointer-coarse:hidden" />
      </button>
      {MAIN_PAGES.map(link)}
      {project && <ProjectSwitcher project={project} projects={projects} />}
      {inProject.map(link)}
      <div className="min-h-4 grow" />
      {FOOT_PAGES.map(link)}
      <AccountMenu onHelp={onHelp} />
    </nav>
  );
}

function ProjectSwitcher({ project, projects }: { project: ProjectSummary; projects: ProjectSummary[] }) {
  const router = useRouter();
  return (
    <Menu
      align="start"
      className="w-60"
      trigger={
        <button type="button" className={cn(NAV_ROW, "mt-4 font-semibold text-fg")}>
          <ProjectMark name={project.name} />
          <span className="sr-only">Switch project:</span>
          <span className="truncate">{project.name}</span>
          <ChevronsUpDown className="ml-auto size-3.5 text-faint" />
        </button>
      }
    >
      {projects.map(({ slug, name }) => (
        <MenuCheckItem
          key={slug}
          checked={slug === project.slug}
          onChange={() => router.push(routes.project(slug))}
        >
          <ProjectMark name={name} />
          <span className="truncate">{name}</span>
        </MenuCheckItem>
      ))}
      <MenuSeparator />
      <MenuItem icon={LayoutGrid} href={routes.projects}>
        All projects
      </MenuItem>
    </Menu>
  );
}
