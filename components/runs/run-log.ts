import type { EventOf, RunEvent } from "@/lib/runs/events";
import { applyEvent, EMPTY_RUN, type RunView } from "@/lib/runs/view";
import { partsOfId } from "@/lib/swarms/instance-id";

export type Piece = EventOf<"output" | "reasoning">;

export const isPiece = (event: RunEvent): event is Piece =>
  event.type === "output" || event.type === "reasoning";

export const isOfItem = (event: RunEvent) => "stage" in event && Boolean(partsOfId(event.stage).item);

/**
 * A run's events as they arrive, for `useSyncExternalStore`. Nearly all of them are pieces of text, which concern
 * one stage. So `view` keeps its identity until something else happens, and only `stage` has the latest pieces.
 */
export function createRunLog() {
  const events: RunEvent[] = [];
  const watchers = new Set<() => void>();
  let published = 0;
  let latest = EMPTY_RUN;
  let view = EMPTY_RUN;
  return {
    /** Grows in place. */
    events,
    view: () => view,
    stage: (id: string) => stageIn(latest, id),
    /** Shows the watchers what has been added to `events`, and returns that. */
    publish() {
      const batch = events.slice(published);
      published = events.length;
      latest = batch.reduce(applyEvent, latest);
      if (!batch.every(isPiece)) view = latest;
      for (const watcher of watchers) watcher();
      return batch;
    },
    subscribe(watcher: () => void) {
      watchers.add(watcher);
      return () => void watchers.delete(watcher);
    },
  };
}
export type RunLog = ReturnType<typeof createRunLog>;

export const stageIn = ({ stages, places }: RunView, id: string) => stages[places.get(id) ?? -1];
