import { CircleHelp } from "lucide-react";
import { useCan } from "@/components/accounts/me";
import { useProject } from "@/components/projects/use-project";
import { LinkButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { routes } from "@/lib/core/routes";
import { plural } from "@/lib/core/text";

interface Place {
  /** Without one, the whole project. */
  task?: string;
  /** The id of the hypothesis or configuration to begin with. */
  start?: string;
}

export function UnclearLink({ task, start }: Place) {
  return (
    <LinkButton size="sm" href={routes.unclear(useProject().slug, task, start)}>
      {useCan("editor") ? "Settle" : "See"} what is unclear
    </LinkButton>
  );
}

/** Says how many verdicts and outcomes are not sure, and leads to their list. */
export function UnclearNotice({ count, ...place }: Place & { count: number }) {
  if (!count) return null;
  return (
    <Callout icon={CircleHelp} className="-my-1 py-1.5 print:hidden" action={<UnclearLink {...place} />}>
      {plural(count, "verdict or outcome is", "verdicts or outcomes are")} not stated plainly.
    </Callout>
  );
}
