import Link from "next/link";
import { useCan } from "@/components/accounts/me";
import { routes } from "@/lib/core/routes";

/** Follows a warning that a stage will have no web search. */
export function AddSearchHint() {
  if (!useCan("owner"))
    return <p className="text-xs text-faint">An owner can add a search service in Settings.</p>;
  return (
    <p className="text-xs text-faint">
      <Link href={routes.settings("tools")} className="link">
        Add a search service
      </Link>{" "}
      to give every model web search.
    </p>
  );
}
