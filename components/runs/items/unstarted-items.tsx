import { LayoutGrid, Play } from "lucide-react";
import { useState } from "react";
import { useCan } from "@/components/accounts/me";
import { useAction, useOperation } from "@/components/core/hooks";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Input } from "@/components/ui/input";
import { QueryView } from "@/components/ui/query-view";
import { WindowedGrid } from "@/components/ui/windowed-grid";
import { formatNumber, plural } from "@/lib/core/text";
import { previewItems, startItems } from "@/lib/runs/contracts";
import type { Flow } from "@/lib/runs/events";
import { latestInstances } from "@/lib/runs/instances";
import { definitionId } from "@/lib/swarms/instance-id";
import { listOf, stageTitle } from "@/lib/swarms/stages";
import { PaneNote, type StageProps } from "../pane";
import { useRunView } from "../run-scope";
import { selectStage } from "../selected-stage";
import { ESTIMATE_CAVEAT, estimateText } from "./estimate";
import { ITEM_CELL, ItemName } from "./item-cell";

const usePreview = ({ run, stage }: StageProps) =>
  useOperation(previewItems, { run: run.id, stage: stage.id });

/** The items that a stage would start, and what they may cost. */
export function UnstartedItems({ className, ...props }: StageProps) {
  const { stage } = props;
  const list = listOf(stage.flow ?? {});
  return (
    <QueryView query={usePreview(props)}>
      {({ count, items, limit, estimate }) => {
        if (count === null)
          return (
            <PaneNote>
              It runs an agent for each entry that {stageTitle(list?.stage ?? "")} lists under “
              {list?.section}”, at {estimateText(estimate)} each. Up to {limit} start without asking.
            </PaneNote>
          );
        if (!count) return <PaneNote>Nothing is listed for it so far.</PaneNote>;
        return (
          <>
            <p className="px-3 pt-2.5 text-muted">
              {plural(count, "item")}, not started: {estimateText(estimate)} for all. {ESTIMATE_CAVEAT}
            </p>
            <WindowedGrid
              label="Items to start"
              items={items.map((item, index) => ({ ...item, number: index + 1 }))}
              keyOf={({ key }) => key}
              cell={{ ...ITEM_CELL, height: 34 }}
              className={className}
            >
              {(item) => (
                <div className="flex h-full items-center rounded-md border border-dashed px-2.5">
                  <ItemName number={item.number} label={item.label} />
                </div>
              )}
            </WindowedGrid>
          </>
        );
      }}
    </QueryView>
  );
}

/** For a list that is longer than the run's limit. */
export function StartItems(props: StageProps) {
  const { run, stage } = props;
  const canStart = useCan("editor");
  const { count, items = [], limit = 1, estimate } = usePreview(props).data ?? {};
  const [typed, setTyped] = useState<string>();
  const start = useAction(startItems);
  const chosen = Number(typed ?? limit);
  const isValid = Number.isInteger(chosen) && chosen >= 1 && chosen <= items.length;
  if (!count || !estimate || !canStart)
    return (
      <Callout tone="warning" title="Too many items">
        {stage.message} {!canStart && "An editor decides."}
      </Callout>
    );
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        start.mutate({ run: run.id, stage: stage.id, count: chosen });
      }}
    >
      <Callout
        tone="warning"
        title={`${plural(count, "item")} are listed, and the run’s limit is ${limit}`}
        action={
          <>
            <label className="flex items-center gap-2 whitespace-nowrap">
              Start the first
              <Input
                type="number"
                required
                min={1}
                max={items.length}
                value={typed ?? limit}
                onChange={({ target }) => setTyped(target.value)}
                className="w-20"
              />
            </label>
            <Button type="submit" variant="primary" icon={Play} loading={start.isPending}>
              Start
            </Button>
          </>
        }
      >
        {isValid
          ? `Starting ${chosen} takes ${estimateText(estimate, chosen / count)}.`
          : `Choose from 1 to ${items.length}.`}{" "}
        {isValid &&
          chosen < count &&
          `Later stages are told of the ${formatNumber(count - chosen)} left out.`}
      </Callout>
    </form>
  );
}

/** At the gate of a stage that writes a list: what its approval sets off. */
export function ItemsToCome({ run, stage }: StageProps) {
  const id = definitionId(stage.id);
  const isRuledOut = ({ if: condition }: Flow) =>
    condition?.stage === id && condition.outcome !== stage.outcome;
  const fans = [...latestInstances(useRunView().stages).values()].filter(
    ({ flow = {} }) => listOf(flow)?.stage === id && !isRuledOut(flow),
  );
  return fans.map((fan) => <Coming key={fan.id} run={run} stage={fan} attempt={undefined} />);
}

function Coming(props: StageProps) {
  const { id } = props.stage;
  const { count, limit = 0, estimate } = usePreview(props).data ?? {};
  if (count == null || !estimate) return null;
  const name = stageTitle(definitionId(id));
  return (
    <p className="flex gap-1.5 pl-0.5 text-xs text-muted">
      <LayoutGrid className="mt-px size-3.5 shrink-0" />
      {count ? (
        <span>
          {name} gets{" "}
          <button type="button" onClick={() => selectStage(id)} className="link">
            {plural(count, "item")}
          </button>{" "}
          from this, an agent for each: {estimateText(estimate)}.{" "}
          {count > limit && `That is over the limit of ${limit}, so it will ask how many to start.`}
        </span>
      ) : (
        `${name} gets no items from this. Edit it to list some, or request changes.`
      )}
    </p>
  );
}
