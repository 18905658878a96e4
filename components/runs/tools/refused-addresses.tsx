"use client";

import { Check, GitFork, RotateCw, ShieldAlert } from "lucide-react";
import { useEffect } from "react";
import { useAction, useOperation } from "@/components/core/hooks";
import { useCan } from "@/components/accounts/me";
import { ForkDialog } from "../fork-dialog";
import type { StageProps } from "../pane";
import { useAtGate } from "../run-scope";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { decideGate } from "@/lib/runs/contracts";
import { plural } from "@/lib/core/text";
import { allowAddress, listRefusedAddresses, type RefusedAddress } from "@/lib/runs/tools/contracts";
import { openedAddresses } from "./opened-addresses";
import { powersOf } from "@/lib/runs/purposes";

/** The addresses that a stage's agent asked for and had not been given. They are text, because a click would open them. */
export function RefusedAddresses({ run, stage, attempt }: StageProps) {
  const target = { run: run.id, stage: stage.id };
  const canAllow = useCan("editor");
  const calls = stage.attempts.flatMap(({ tools }) => tools);
  const failedCalls = calls.filter(({ failed }) => failed).length;
  const { data, refetch } = useOperation(listRefusedAddresses, target, { enabled: failedCalls > 0 });
  useEffect(() => {
    if (failedCalls) void refetch();
  }, [failedCalls, refetch]);
  if (!data?.items.length) return null;

  const opened = openedAddresses(calls);
  const unopened = data.items.filter(({ url }) => !opened.has(url));
  const allowed = unopened.filter(({ allowedBy }) => allowedBy).map(({ url }) => url);
  return (
    <section aria-label="Refused addresses">
      <Callout
        tone={unopened.length ? "warning" : "neutral"}
        icon={ShieldAlert}
        title={`The agent was refused ${plural(data.items.length, "address", "addresses")}`}
      >
        <p>
          An address that a model wrote can carry private text out.{" "}
          {canAllow ? "Read all of it before you allow it for this project." : "An editor can allow it."}
        </p>
        <ul className="mt-2 flex max-h-64 flex-col gap-1.5 overflow-y-auto">
          {data.items.map((address) => (
            <AddressRow key={address.url} {...address} target={target} opened={opened.has(address.url)} />
          ))}
        </ul>
        {canAllow && allowed.length > 0 && attempt === stage.attempts.at(-1) && (
          <div className="mt-2">
            <UseAllowed run={run} stage={stage} attempt={attempt} allowed={allowed} />
          </div>
        )}
      </Callout>
    </section>
  );
}

type AddressRowProps = RefusedAddress & { target: { run: string; stage: string }; opened: boolean };

function AddressRow({ url, allowedBy, target, opened }: AddressRowProps) {
  const canAllow = useCan("editor");
  const allow = useAction(allowAddress);
  return (
    <li className="flex flex-wrap items-center justify-between gap-x-3 gap-y-1 rounded-md border bg-surface px-2 py-1.5">
      <code className="min-w-0 grow basis-48 text-xs break-all">{url}</code>
      {allowedBy || opened ? (
        <span className="flex items-center gap-1 text-xs">
          <Check className="text-success" />
          {allowedBy ? `Allowed by ${allowedBy}${opened ? ", and opened" : ""}` : "Opened later"}
        </span>
      ) : (
        canAllow && (
          <Button
            size="sm"
            aria-label={`Allow ${url}`}
            loading={allow.isPending}
            onClick={() => allow.mutate({ ...target, url })}
          >
            Allow
          </Button>
        )
      )}
    </li>
  );
}

/** At its gate the stage can be revised. Once it has passed, only a fork can run it again. */
function UseAllowed({ run, stage, attempt, allowed }: StageProps & { allowed: string[] }) {
  const revise = useAction(decideGate);
  const them = allowed.length > 1 ? "them" : "it";
  if (useAtGate(stage)) {
    const note = `You may now open ${allowed.join(" and ")} and revise your file with what you find.`;
    return (
      <Button
        size="sm"
        icon={RotateCw}
        loading={revise.isPending}
        onClick={() =>
          revise.mutate({ run: run.id, stage: stage.id, attempt: attempt?.number, decision: "revise", note })
        }
      >
        Revise with {them}
      </Button>
    );
  }
  if (stage.status !== "done" || !powersOf(run).isTeamWork)
    return <p>The agent may open {them} from now on.</p>;
  return (
    <ForkDialog
      run={run}
      stage={stage}
      trigger={
        <Button size="sm" icon={GitFork}>
          Run again with {them}, in a fork
        </Button>
      }
    />
  );
}
