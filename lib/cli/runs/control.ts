import { AppError } from "@/lib/core/errors";
import { cancelRun, decideGate, getUnsavedFile, retryStage, settleFile } from "@/lib/runs/contracts";
import type { RunSummary } from "@/lib/runs/schemas";
import { print, printable, printJson, tell } from "../output";
import { remote } from "../remote";
import { unsavedAdvice } from "./watch";

interface StageRef {
  run: string;
  stage: string;
}

function report(run: RunSummary, json: boolean | undefined, done: string): void {
  if (json) printJson(run);
  else print(done);
}

export async function gateCommand(
  gate: StageRef & { decision: "approve" | "revise" },
  { json, ...said }: { note?: string; attempt?: number; json?: boolean },
) {
  const run = await remote().call(decideGate, { ...gate, ...said });
  const stage = run.stages.find(({ id }) => id === gate.stage);
  if (stage?.waitingFor === "file") {
    if (json) printJson(run);
    throw new AppError(
      "conflict",
      `Approved ${gate.stage}. ${unsavedAdvice(run.id, stage.id, stage.message)}`,
    );
  }
  const decided =
    gate.decision === "approve" ? `Approved ${gate.stage}.` : `Asked for a revision of ${gate.stage}.`;
  const rest =
    stage?.waitingFor === "gate"
      ? "It needs more approvals."
      : (stage?.message ?? `The run is ${run.status}.`);
  report(run, json, `${decided} ${rest}`);
}

export async function retryCommand(of: StageRef, { model, json }: { model?: string; json?: boolean }) {
  report(await remote().call(retryStage, { ...of, model }), json, `Trying ${of.stage} again.`);
}

const SETTLED = {
  keep: "Kept the task's file.",
  save: "Saved the stage's file.",
  fork: "The run goes on as a fork, which writes nothing until you adopt it.",
};

/** Without a choice, it prints the task's file and the commands that name that revision. */
export async function settleCommand(
  of: StageRef,
  choice: keyof typeof SETTLED | undefined,
  { revision, json }: { revision?: number; json?: boolean },
) {
  if (choice)
    return report(
      await remote().call(settleFile, { ...of, choice, baseRevision: revision }),
      json,
      SETTLED[choice],
    );
  const unsaved = await remote().call(getUnsavedFile, of);
  if (json) return printJson(unsaved);
  const { path, theirs, finishedWith } = unsaved;
  const command = `swarmboard settle ${of.run} ${of.stage}`;
  const named = theirs ? ` --revision ${theirs.revision}` : "";
  if (theirs) {
    tell(`── ${path}, revision ${theirs.revision}`);
    print(printable(theirs.text));
    tell(`To go on with this file: ${command} keep${named}`);
  }
  if (!finishedWith) tell(`To write the stage's file${theirs ? " over it" : ""}: ${command} save${named}`);
  tell(`To go on without writing to the task: ${command} fork`);
}

export async function cancelCommand(run: string, { json }: { json?: boolean }) {
  report(await remote().call(cancelRun, { run }), json, "Cancelled the run.");
}
