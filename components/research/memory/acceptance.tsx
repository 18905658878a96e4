import { BadgeCheck } from "lucide-react";
import { useCan } from "@/components/accounts/me";
import { useAction, useOperation } from "@/components/core/hooks";
import { useTask } from "@/components/projects/tasks/use-task";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/page";
import { acceptFact, listAcceptedFacts, withdrawFact } from "@/lib/research/memory/contracts";
import { asAccepted } from "@/lib/tfw/accepted";
import type { RelatedRecord } from "@/lib/tfw/references";
import type { AcceptedFact } from "@/lib/tfw/types";
import { useTaskInput } from "../hypotheses/use-task-input";

/** Whether a person has accepted a fact candidate, and the button that changes that. */
export function Acceptance({ record: { id, text }, iteration }: RelatedRecord) {
  const input = useTaskInput();
  const canEdit = useCan("editor");
  const { data } = useOperation(listAcceptedFacts, input);
  const accept = useAction(acceptFact);
  const fact = data?.items.find((one) => one.text === asAccepted(text));
  if (fact) return <Accepted fact={fact} />;
  return (
    canEdit && (
      <Button
        size="sm"
        icon={BadgeCheck}
        title="Vouch for it. The agents of related tasks are then told of it."
        disabled={!data}
        loading={accept.isPending}
        onClick={() => accept.mutate({ ...input, iteration, id, text })}
        className="self-start"
      >
        <span>
          Accept<span className="sr-only"> {id}</span> as a fact
        </span>
      </Button>
    )
  );
}

function Accepted({ fact: { text, by, date } }: { fact: AcceptedFact }) {
  const input = useTaskInput();
  const withdraw = useAction(withdrawFact);
  return (
    <div className="flex min-h-7 flex-wrap items-center gap-x-2 text-xs text-muted">
      <Badge tone="success" icon={BadgeCheck}>
        Accepted
      </Badge>
      by {by} on {date}
      {useCan("editor") && (
        <Button
          size="sm"
          variant="ghost"
          loading={withdraw.isPending}
          onClick={() => withdraw.mutate({ ...input, text })}
        >
          Withdraw
        </Button>
      )}
    </div>
  );
}

/** Accepted facts that no result states in these words. Agents are still told of them, so they must be seen. */
export function OtherAcceptedFacts() {
  const { iterations, documents } = useTask();
  const enabled = documents.some(({ kind }) => kind === "accepted");
  const { data } = useOperation(listAcceptedFacts, useTaskInput(), { enabled });
  if (!enabled || !data) return null;
  const candidates = new Set(iterations.flatMap(({ facts }) => facts.map(({ text }) => asAccepted(text))));
  const others = data.items.filter(({ text }) => !candidates.has(text));
  if (!others.length) return null;
  return (
    <Card title="Accepted facts that no result states in these words">
      <ul className="divide-y">
        {others.map((fact) => (
          <li key={fact.line} className="flex flex-col gap-1 px-3 py-2.5 wrap-anywhere">
            {fact.text}
            <Accepted fact={fact} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
