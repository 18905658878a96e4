import { ChevronRight } from "lucide-react";
import { usePathname } from "next/navigation";
import { useEffect, useEffectEvent } from "react";
import { useMe } from "@/components/accounts/me";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { useHydrated } from "@/components/ui/use-hydrated";
import { useParam } from "@/components/ui/use-param";
import { crumbsOf } from "./crumbs";
import { FOOT_PAGES, MAIN_PAGES, projectPages, settingsPages } from "./navigation";
import { useCurrentProject } from "./use-current-project";
import { useRecent } from "./use-recent";

/** `last` replaces the label that the address gives the page itself. */
export function Breadcrumbs({ last }: { last?: string }) {
  const slug = useParam("project");
  const project = useCurrentProject().projects.find((candidate) => candidate.slug === slug);
  const pages = [...MAIN_PAGES, ...FOOT_PAGES, ...settingsPages(useMe()), ...projectPages(slug)];
  const above = crumbsOf(usePathname(), pages, slug ? (project ?? { slug, name: slug }) : undefined);
  const here = above.pop();
  const label = last ?? here?.label;

  const { remember } = useRecent();
  const parent = above.at(-1)?.label;
  // Only pages inside a project's section, such as a task or a run, count as recently visited.
  const href = useHydrated() && above.length > 1 ? here?.href : undefined;
  const onVisit = useEffectEvent(remember);
  useEffect(() => {
    if (href && label && parent) onVisit({ href, label, hint: parent });
  }, [href, label, parent]);

  return (
    <nav aria-label="Breadcrumbs" className="flex min-w-0 grow items-center gap-1.5">
      <title>{[label, parent, "swarmboard"].filter(Boolean).join(" · ")}</title>
      {above.map((crumb, index) => (
        <span key={index} className="flex min-w-0 items-center gap-1.5 max-sm:not-nth-last-of-type-2:hidden">
          <Link href={crumb.href} className="truncate py-1 text-muted hover:text-fg">
            {crumb.label}
          </Link>
          {index === 0 && project?.isExample && <Badge className="max-sm:hidden">Example</Badge>}
          <ChevronRight className="size-3.5 text-faint" />
        </span>
      ))}
      <span aria-current="page" className="truncate font-medium max-sm:max-w-3/5 max-sm:shrink-0">
        {label}
      </span>
    </nav>
  );
}
