"use client";

import { useState } from "react";
import { stringify } from "yaml";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Dialog } from "@/components/ui/dialog";
import { DiffView } from "@/components/ui/diff-view";
import { toggled } from "@/components/ui/toggled";
import { Segmented } from "@/components/ui/toggles";
import type { StoredSwarm } from "@/lib/swarms/contracts";
import { sourceOf } from "@/lib/swarms/design/draft";
import { mergeSwarms } from "@/lib/swarms/design/merge-swarms";
import { rewriteSource } from "@/lib/swarms/design/rewrite-source";
import type { DraftState } from "./use-draft";

interface ConflictDialogProps {
  latest: StoredSwarm;
  state: DraftState;
  onResolved: () => void;
  onClose: () => void;
}

const SIDES = [
  { value: "mine", label: "Keep mine" },
  { value: "theirs", label: "Take theirs" },
];

const asText = (value: unknown) =>
  value === undefined ? "" : typeof value === "string" ? `${value}\n` : stringify(value);

export function ConflictDialog({ latest, state, onResolved, onClose }: ConflictDialogProps) {
  const { draft, base, baseSwarm } = state;
  const [takeTheirs, setTakeTheirs] = useState<string[]>([]);
  const merged =
    baseSwarm && draft.swarm && latest.swarm && draft.problems.length === 0
      ? mergeSwarms(baseSwarm, draft.swarm, latest.swarm, takeTheirs)
      : undefined;

  function resolve() {
    // Comments live in the text alone, so the side that has typed in it supplies it.
    const text = draft.text === base.source ? latest.source : draft.text;
    state.rebase(merged ? rewriteSource(text, merged.swarm) : sourceOf(draft));
    onResolved();
  }

  function discard() {
    state.takeLatest();
    onClose();
  }

  const theirs = latest.version ? `Version ${latest.version}` : "Preset";
  return (
    <Dialog
      open
      size="lg"
      onOpenChange={onClose}
      title={`${theirs} was saved while you were editing`}
      description="Nothing has been overwritten. Join your changes with theirs, then save."
      onSubmit={resolve}
      footer={
        <>
          <Button variant="ghost" onClick={discard}>
            Discard my changes
          </Button>
          <Button type="submit" variant="primary">
            {merged ? "Merge" : "Keep my text"}
          </Button>
        </>
      }
    >
      {!merged && (
        <Callout tone="warning">
          One of the texts cannot be read as a swarm, so they cannot be merged. Keeping yours leaves out the
          changes below.
        </Callout>
      )}
      {merged?.clashes.length === 0 && (
        <Callout tone="success">You changed different fields, so a merge keeps everything.</Callout>
      )}
      {merged?.clashes.map(({ field, ...sides }) => (
        <section key={field} className="flex flex-col gap-2">
          <div className="flex flex-wrap items-center justify-between gap-2">
            <h3 className="font-medium">You both changed {field}</h3>
            <Segmented
              label={field}
              options={SIDES}
              value={takeTheirs.includes(field) ? "theirs" : "mine"}
              onChange={(side) => setTakeTheirs(toggled(takeTheirs, field, side === "theirs"))}
            />
          </div>
          <DiffView
            before={asText(sides.theirs)}
            after={asText(sides.mine)}
            beforeLabel="Theirs"
            afterLabel="Mine"
          />
        </section>
      ))}
      <h3 className="font-medium">All that they changed</h3>
      <DiffView
        before={base.source}
        after={latest.source}
        beforeLabel="Where you started"
        afterLabel={theirs}
      />
    </Dialog>
  );
}
