import { Fragment } from "react";
import { Link } from "@/components/ui/link";
import { routes } from "@/lib/core/routes";

/** The folders above a path, each a link. */
export function PathLinks({ project, path }: { project: string; path: string }) {
  const folders = path.split("/").slice(0, -1);
  const links = [
    { name: project, href: routes.files(project) },
    ...folders.map((name, index) => ({
      name,
      href: routes.file(project, folders.slice(0, index + 1).join("/")),
    })),
  ];
  return (
    <nav aria-label="Folders" className="flex flex-wrap items-center gap-x-1 font-mono text-xs text-faint">
      {links.map(({ name, href }) => (
        <Fragment key={href}>
          <Link href={href} className="max-w-72 truncate py-1 text-muted hover:underline">
            {name}
          </Link>
          /
        </Fragment>
      ))}
    </nav>
  );
}
