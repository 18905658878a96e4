import { useOperation } from "@/components/core/hooks";
import { Choice } from "@/components/ui/choice";
import { listProjects } from "@/lib/projects/contracts";

/** One project's slug, or undefined for all. */
export function ProjectField(props: { value: string | undefined; onChange: (slug?: string) => void }) {
  const { data, error } = useOperation(listProjects, {});
  const projects = data?.items.map(({ slug, name }) => [slug, name] as const) ?? [];
  return (
    <Choice
      label="Project"
      error={error?.message}
      {...props}
      options={[[undefined, "All projects"], ...projects]}
    />
  );
}
