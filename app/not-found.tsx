import { SearchX } from "lucide-react";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { routes } from "@/lib/core/routes";

export const metadata = { title: "Not found" };

export default function NotFound() {
  return (
    <main className="grid min-h-dvh place-items-center">
      <h1 className="sr-only">Not found</h1>
      <EmptyState
        icon={SearchX}
        title="There is no page at this address"
        action={<LinkButton href={routes.projects}>Go to projects</LinkButton>}
      >
        The link may be mistyped, or what it led to may have been deleted.
      </EmptyState>
    </main>
  );
}
