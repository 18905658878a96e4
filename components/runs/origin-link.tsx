import { useProject } from "@/components/projects/use-project";
import { cn } from "@/components/ui/cn";
import { Link } from "@/components/ui/link";
import { routes } from "@/lib/core/routes";
import { baseName } from "@/lib/projects/documents/path-rules";

/** Leads from an item of an agent's context to the file that it was taken from. */
export function OriginLink({ path, className }: { path: string; className?: string }) {
  return (
    <Link
      href={routes.file(useProject().slug, path)}
      title={path}
      className={cn("relative z-[1] block w-fit max-w-full truncate py-1 text-xs link", className)}
    >
      From {baseName(path)}
    </Link>
  );
}
