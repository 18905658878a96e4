"use client";

import { useSearchParams } from "next/navigation";
import { useEffect, useMemo, useState } from "react";
import { toast } from "sonner";
import { useMe } from "@/components/people/me";
import { setUrlParams } from "@/components/ui/use-url-state";
import type { StoredSwarm } from "@/lib/swarms/contracts";
import { draftOfText, type Draft } from "@/lib/swarms/design/draft";
import { record, redo, startHistory, undo } from "@/lib/swarms/design/history";
import { parseSwarm } from "@/lib/swarms/parse-swarm";
import type { Swarm } from "@/lib/swarms/schema";
import { isSame } from "@/lib/swarms/values";
import { draftKey, dropDraft, keepDraft, readDraft, type Base, type Step } from "./draft-storage";

interface ChangeOptions {
  /** Consecutive changes of one group are undone together. */
  group?: string;
  /** The stage to select. */
  stage?: string;
}

const stepOf = (base: Base, text: string, previous?: Draft): Step => ({
  ...draftOfText(text, previous),
  base,
});

export type DraftState = ReturnType<typeof useDraft>;

/** The swarm being edited: its undo history, the version that it started from, and its copy in the browser. */
export function useDraft(project: string, latest: StoredSwarm) {
  const key = draftKey(useMe().id, project, latest.name);
  const linkedStage = useSearchParams().get("stage");
  const [kept] = useState(() => readDraft(key));
  const [history, setHistory] = useState(() =>
    startHistory<Step>({ ...(kept ?? stepOf(baseOf(latest), latest.source)), stage: linkedStage }),
  );
  const [seen, setSeen] = useState(kept ? undefined : latest.version);
  const draft = history.present;
  const { base } = draft;
  const baseSwarm = useMemo(() => parseSwarm(base.source).swarm, [base.source]);
  const dirty = draft.text !== base.source || (draft.ahead && !isSame(draft.swarm, baseSwarm));

  const update = (change: (present: Step) => Step, group?: string) =>
    setHistory((current) => record(current, change(current.present), group));

  // Without changes of its own, the page follows what others save.
  if (seen !== latest.version) {
    setSeen(latest.version);
    if (!dirty && base.version !== latest.version)
      setHistory(startHistory(stepOf(baseOf(latest), latest.source, draft)));
  }

  useEffect(() => {
    if (!dirty) dropDraft(key);
    else if (!keepDraft(key, draft))
      toast.warning("This browser cannot keep your draft. Save before you leave.", { id: key });
  }, [key, dirty, draft]);

  useEffect(() => setUrlParams({ stage: draft.stage }), [draft.stage]);

  return {
    draft,
    base,
    baseSwarm,
    dirty,
    /** Whether someone else has saved since the draft began. */
    stale: (latest.version ?? 0) > (base.version ?? 0),
    canUndo: history.past.length > 0,
    canRedo: history.future.length > 0,
    undo: () => setHistory(undo),
    redo: () => setHistory(redo),
    select: (stage: string) =>
      setHistory((current) => ({ ...current, group: undefined, present: { ...current.present, stage } })),
    change: (swarm: Swarm, { group, stage }: ChangeOptions = {}) =>
      update((present) => ({ ...present, swarm, ahead: true, stage: stage ?? present.stage }), group),
    type: (text: string) => update((present) => stepOf(present.base, text, present), "text"),
    takeLatest: () => update((present) => stepOf(baseOf(latest), latest.source, present)),
    /** Goes on from the latest version, with this text as the draft. */
    rebase: (text: string) =>
      setHistory(({ present }) => startHistory(stepOf(baseOf(latest), text, present))),
    markSaved(saved: Base) {
      const follow = (step: Step) => (step.base.version === base.version ? { ...step, base: saved } : step);
      setHistory(({ past, present, future }) => ({
        past: past.map(follow),
        present: stepOf(saved, saved.source, present),
        future: future.map(follow),
      }));
    },
  };
}

const baseOf = ({ version, source }: Base): Base => ({ version, source });
