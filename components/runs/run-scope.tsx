import { createContext, use, useSyncExternalStore, type ReactNode } from "react";
import { isSettled } from "@/lib/runs/instances";
import { EMPTY_RUN, type RunView, type StageView } from "@/lib/runs/view";
import { holderId } from "@/lib/swarms/instance-id";
import { stageIn, type RunLog } from "./run-log";

const ViewContext = createContext(EMPTY_RUN);
const LogContext = createContext<RunLog | undefined>(undefined);

interface RunScopeProps {
  view: RunView;
  /** A replay has none: its view holds all the text so far. */
  log?: RunLog;
  children: ReactNode;
}

/** Lets a stage's panes see the rest of their run, and the text that is streaming. */
export const RunScope = ({ view, log, children }: RunScopeProps) => (
  <ViewContext value={view}>
    <LogContext value={log}>{children}</LogContext>
  </ViewContext>
);

export const useRunView = () => use(ViewContext);

const neverChanges = () => () => {};

/** The stage with its latest pieces of text. A piece renders only the components that ask for its stage here. */
export function useStreamed(stage: StageView): StageView {
  const log = use(LogContext);
  const read = () => log?.stage(stage.id) ?? stage;
  return useSyncExternalStore(log?.subscribe ?? neverChanges, read, read);
}

/** Whether this is an item, or holds items, whose gate has yet to pass. Until then an item can be changed. */
export function useOpenItems({ id }: StageView): boolean {
  const holder = stageIn(useRunView(), holderId(id));
  if (!holder?.flow?.each) return false;
  return !isSettled(holder) && holder.status !== "cancelled" && holder.waitingFor !== "file";
}

/** Whether its output can be revised or edited. An item's can from its reply until its stage's gate passes. */
export function useAtGate(stage: StageView): boolean {
  const isOpen = useOpenItems(stage);
  return stage.item ? isOpen && stage.status === "done" : stage.waitingFor === "gate";
}
