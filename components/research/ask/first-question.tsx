import { MessageCircleQuestion } from "lucide-react";
import { useRouter } from "next/navigation";
import { useAction } from "@/components/core/hooks";
import { Button } from "@/components/ui/button";
import { routes } from "@/lib/core/routes";
import { createProject } from "@/lib/projects/contracts";

/** Leads from a board without projects to the form for a question, in a project that is made for it. */
export function FirstQuestion() {
  const router = useRouter();
  const create = useAction(createProject, { onSuccess: ({ slug }) => router.push(routes.ask(slug)) });
  return (
    <section className="flex flex-wrap items-center gap-x-6 gap-y-3 rounded-xl border p-4 md:p-5">
      <div className="grow basis-72">
        <h2 className="text-base font-semibold">What do you need to decide?</h2>
        <p className="mt-1 text-pretty text-muted">
          Bring a question and any files. Agents research it, you decide, and you get a brief to send.
        </p>
      </div>
      <Button
        variant="primary"
        icon={MessageCircleQuestion}
        loading={create.isPending || create.isSuccess}
        onClick={() => create.mutate({ name: "Questions" })}
      >
        Ask a question
      </Button>
    </section>
  );
}
