import { useState } from "react";
import { useOperation } from "@/components/core/hooks";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page";
import { QueryView } from "@/components/ui/query-view";
import { Head, Table, Td } from "@/components/ui/table";
import type { OutputOf } from "@/lib/core/api/contract";
import { listExperimentPairs } from "@/lib/experiments/contracts";
import { routes } from "@/lib/core/routes";
import { plural } from "@/lib/core/text";
import { useExperimentInput } from "../use-experiment";
import { RevealDialog } from "./reveal-dialog";

type Pair = OutputOf<typeof listExperimentPairs>["items"][number];

const PAGE = 50;

const winnerOf = (pair: Pair, outcome: Pair["outcome"]) =>
  outcome === null ? "Not judged" : outcome === "tie" ? "Tie" : pair[outcome].arm;

export function Pairs({ blind, canVote }: { blind: boolean; canVote: boolean }) {
  return (
    <Section title="Pairs">
      {blind ? (
        <Callout action={<RevealDialog canVote={canVote} />}>
          The runs and the judges’ reasons are hidden from you, so that your votes stay blind.
        </Callout>
      ) : (
        <PairTable />
      )}
    </Section>
  );
}

function PairTable() {
  const input = useExperimentInput();
  const pairs = useOperation(listExperimentPairs, input);
  const [shown, setShown] = useState(PAGE);
  return (
    <QueryView query={pairs}>
      {({ items }) => (
        <>
          <Table label="Pairs">
            <Head titles={["Task", "Trial", "Run", "Against", "Winner", "Votes"]} />
            <tbody>
              {items.slice(0, shown).map((pair) => (
                <tr key={pair.id} className="whitespace-nowrap">
                  <Td>{pair.task}</Td>
                  <Td>{pair.trial}</Td>
                  {[pair.first, pair.second].map(({ arm, run, status }) => (
                    <Td key={arm}>
                      {run ? (
                        <Link href={routes.run(input.project, run)} className="link">
                          {arm}
                        </Link>
                      ) : (
                        arm
                      )}
                      {status !== "done" && (
                        <span className="text-muted"> ({status === "queued" ? "not run" : status})</span>
                      )}
                    </Td>
                  ))}
                  <Td className="font-medium">{winnerOf(pair, pair.outcome)}</Td>
                  <Td>{pair.votes.length > 0 && <Votes pair={pair} />}</Td>
                </tr>
              ))}
            </tbody>
          </Table>
          {items.length > shown && (
            <Button variant="ghost" className="self-center" onClick={() => setShown(shown + PAGE)}>
              Show more
            </Button>
          )}
        </>
      )}
    </QueryView>
  );
}

function Votes({ pair }: { pair: Pair }) {
  return (
    <Dialog
      size="lg"
      title={`Votes on trial ${pair.trial} of ${pair.task}`}
      trigger={
        <button type="button" className="link">
          {plural(pair.votes.length, "vote")}
        </button>
      }
    >
      {pair.votes.map(({ name, outcome, fault, reason }, index) => (
        <div key={index} className="wrap-anywhere">
          <h3 className="font-medium">
            {name} → {winnerOf(pair, outcome)} {fault && `(${fault})`}
          </h3>
          <p className="whitespace-pre-wrap text-muted">{reason}</p>
        </div>
      ))}
    </Dialog>
  );
}
