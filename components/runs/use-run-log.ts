"use client";

import { useQueryClient } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import { api } from "@/components/core/hooks";
import { useVisible } from "@/components/ui/use-visible";
import type { RunEvent } from "@/lib/runs/events";
import { followEvents, type Connection } from "@/lib/runs/follow-events";
import type { RunSummary } from "@/lib/runs/schemas";
import { applyEvent, EMPTY_RUN, type RunView } from "@/lib/runs/view";

/** Events are drawn together at this pace, however fast they come. */
const PAINT_MS = 40;

interface RunLog {
  view: RunView;
  events: RunEvent[];
  connection: Connection;
  error: Error | null;
}

/** Follows one run for as long as the component lives, so give that component the run's id as its key. */
export function useRunLog({ id, endedAt, purpose }: RunSummary): RunLog {
  const queries = useQueryClient();
  const [log, setLog] = useState({ view: EMPTY_RUN, events: [] as RunEvent[] });
  const [connection, setConnection] = useState<Connection>("connecting");
  const [error, setError] = useState<Error | null>(null);
  const [cursor] = useState({ after: 0, ended: false });
  // The log of a run that has ended goes on after a retry or an adoption.
  const ending = `${purpose} ${endedAt}`;
  const [followed, setFollowed] = useState(ending);
  if (connection === "closed" && followed !== ending) setFollowed(ending);
  const visible = useVisible();

  useEffect(() => {
    if (!visible) return;
    const lifetime = new AbortController();
    const pending: RunEvent[] = [];
    let timer: ReturnType<typeof setTimeout> | undefined;

    function paint() {
      clearTimeout(timer);
      timer = undefined;
      const batch = pending.splice(0);
      setLog(({ view, events }) => ({ view: batch.reduce(applyEvent, view), events: events.concat(batch) }));
      if (batch.some(changesSummary))
        void queries.invalidateQueries({ predicate: ({ queryKey }) => isAbout(id, queryKey[1]) });
    }

    function onEvent(event: RunEvent) {
      pending.push(event);
      timer ??= setTimeout(paint, PAINT_MS);
    }

    followEvents(
      api,
      { run: id, cursor, signal: lifetime.signal },
      { onEvent, onConnection: setConnection },
    ).catch(setError);
    return () => {
      lifetime.abort();
      if (pending.length) paint();
    };
  }, [id, cursor, followed, visible, queries]);

  return { ...log, connection, error };
}

const changesSummary = ({ type }: RunEvent) => type === "run.status" || type === "stage.status";

const isAbout = (run: string, input: unknown) => (input as { run?: string } | undefined)?.run === run;
