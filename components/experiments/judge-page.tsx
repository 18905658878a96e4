import { CircleCheck, Hourglass } from "lucide-react";
import { useState } from "react";
import { useOperation } from "@/components/core/hooks";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryView } from "@/components/ui/query-view";
import { getBallot } from "@/lib/experiments/contracts";
import { routes } from "@/lib/core/routes";
import { BallotView, type Ballot } from "./ballot-view";
import { useExperimentInput } from "./use-experiment";
import { useVoteDraft } from "./use-vote-draft";

const WAIT_MS = 3000;

export function JudgePage({ running }: { running: boolean }) {
  const input = useExperimentInput();
  const [held, hold] = useState<Ballot | null>(null);
  const [voted, setVoted] = useState<string>();
  const [draft] = useVoteDraft();
  const [begun] = useState(draft?.pair);
  const next = useOperation(
    getBallot,
    { ...input, pair: begun },
    { gcTime: 0, refetchInterval: running && !held && WAIT_MS },
  );
  // Others' votes change which pair is next, and that must not replace the one being read.
  if (!held && next.data?.ballot && next.data.ballot.pair !== voted) hold(next.data.ballot);

  function moveOn() {
    setVoted(held?.pair);
    hold(null);
  }

  return (
    <div className="flex flex-col gap-3 p-4 lg:h-full lg:min-h-128">
      <QueryView query={next}>
        {({ ballot, remaining }) =>
          held ? (
            <BallotView key={held.pair} ballot={held} remaining={remaining} onVoted={moveOn} />
          ) : (
            !ballot && (
              <EmptyState
                icon={running ? Hourglass : CircleCheck}
                title={running ? "No pair is ready yet" : "Nothing is left for you to judge"}
                action={
                  <LinkButton href={routes.experiment(input.project, input.experiment)}>
                    Back to the experiment
                  </LinkButton>
                }
              >
                {running && "The next one appears here when both of its runs have finished."}
              </EmptyState>
            )
          )
        }
      </QueryView>
    </div>
  );
}
