import { useSearchParams } from "next/navigation";
import { useEffect, useRef, useState } from "react";
import { useDraft } from "@/components/core/drafts/use-draft";
import { setUrlParams } from "@/components/ui/use-url-state";
import type { StoredSwarm } from "@/lib/swarms/contracts";
import { draftOfText, yamlOf, type Draft } from "@/lib/swarms/design/draft";
import { record, redo, startHistory, undo } from "@/lib/swarms/design/history";
import { parseSwarm } from "@/lib/swarms/parse-swarm";
import type { Swarm } from "@/lib/swarms/schema";
import { isSame } from "@/lib/swarms/values";

/** The saved version that a draft started from. */
interface Base {
  version: number | null;
  source: string;
}

/** Each step of the undo history has its base, so that undoing a discard brings back the conflict with the work. */
type Step = Draft & { base: Base };

/** What the draft store holds while there are unsaved changes. */
interface Unsaved {
  /** The swarm file as it would be saved, for the list of drafts. */
  text: string;
  step: Step;
  /** For the version that it will become. */
  note: string;
}

interface ChangeOptions {
  /** Consecutive changes of one group are undone together. */
  group?: string;
  /** The stage to select. */
  stage?: string;
}

const stepOf = ({ version, source }: Base, text = source, previous?: Draft): Step => ({
  ...draftOfText(text, previous),
  base: { version, source },
});

const hasChanges = ({ text, ahead, swarm, base }: Step) =>
  text !== base.source || (ahead && !isSame(swarm, parseSwarm(base.source).swarm));

export type DraftState = ReturnType<typeof useSwarmDraft>;

/** The swarm being edited: its undo history, the version that it started from, and its copy in the draft store. */
export function useSwarmDraft(project: string, latest: StoredSwarm) {
  const [unsaved, setUnsaved] = useDraft<Unsaved>(
    `swarm:${project}/${latest.name}`,
    `The swarm ${latest.name}`,
  );
  const linkedStage = useSearchParams().get("stage");
  const [history, setHistory] = useState(() =>
    startHistory<Step>({ ...(unsaved?.step ?? stepOf(latest)), stage: linkedStage }),
  );
  const draft = history.present;
  const { base } = draft;
  const note = unsaved?.note ?? "";
  const latestStep = () => stepOf(latest, latest.source, draft);

  // The list of drafts can discard this one, or bring another tab's here.
  const [seen, setSeen] = useState({ unsaved, version: latest.version });
  if (seen.unsaved !== unsaved) {
    setSeen({ ...seen, unsaved });
    const isOwnWrite = unsaved ? isSame({ ...unsaved.step, stage: draft.stage }, draft) : !hasChanges(draft);
    if (!isOwnWrite) setHistory(record(history, unsaved?.step ?? latestStep()));
  } else if (seen.version !== latest.version) {
    // Without changes of its own, the page follows what others save.
    setSeen({ ...seen, version: latest.version });
    if (!unsaved && base.version !== latest.version) setHistory(startHistory(latestStep()));
  }

  function commit(next: typeof history, keptNote = note) {
    const step = next.present;
    setHistory(next);
    setUnsaved(hasChanges(step) ? { text: yamlOf(step), step, note: keptNote } : undefined);
  }

  const update = (step: Step, group?: string) => commit(record(history, step, group));

  // A save's reply can come after its dialog was closed and more was typed.
  const newestHistory = useRef(history);
  useEffect(() => {
    newestHistory.current = history;
  });

  function markSaved(saved: Base) {
    const { past, present, future } = newestHistory.current;
    const follow = (step: Step) => (step.base.version === base.version ? { ...step, base: saved } : step);
    const isAllSaved = yamlOf(present) === saved.source;
    const step = isAllSaved ? stepOf(saved, saved.source, present) : follow(present);
    commit({ past: past.map(follow), present: step, future: future.map(follow) }, "");
  }

  useEffect(() => setUrlParams({ stage: draft.stage }), [draft.stage]);

  return {
    draft,
    base,
    dirty: unsaved !== undefined,
    /** Whether someone else has saved since the draft began. */
    stale: (latest.version ?? 0) > (base.version ?? 0),
    note,
    setNote: (typed: string) => unsaved && setUnsaved({ ...unsaved, note: typed }),
    canUndo: history.past.length > 0,
    canRedo: history.future.length > 0,
    undo: () => commit(undo(history)),
    redo: () => commit(redo(history)),
    select: (stage: string) =>
      setHistory((current) => ({ ...current, group: undefined, present: { ...current.present, stage } })),
    change: (swarm: Swarm, { group, stage }: ChangeOptions = {}) =>
      update({ ...draft, swarm, ahead: true, stage: stage ?? draft.stage }, group),
    type: (text: string) => update(stepOf(base, text, draft), "text"),
    takeLatest: () => update(latestStep()),
    /** Goes on from the latest version, with this text as the draft. */
    rebase: (text: string) => update(stepOf(latest, text, draft)),
    markSaved,
  };
}
