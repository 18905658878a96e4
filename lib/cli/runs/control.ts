import { AppError } from "@/lib/core/errors";
import { formatNumber, plural } from "@/lib/core/text";
import {
  cancelRun,
  decideGate,
  dropItem,
  getRun,
  getUnsavedFile,
  previewItems,
  retryStage,
  settleFile,
  startItems,
} from "@/lib/runs/contracts";
import type { RunSummary } from "@/lib/runs/schemas";
import { print, printable, printJson, tell } from "../output";
import { remote } from "../remote";
import { unsavedAdvice } from "./print-events";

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
  {
    json,
    ...said
  }: {
    note?: string;
    attempt?: number;
    outcome?: string;
    anotherRound?: boolean;
    alignHl?: boolean;
    json?: boolean;
  },
) {
  const run = await remote().call(decideGate, { ...gate, ...said });
  const stage = run.stages.find(({ id, instance }) => [id, instance].includes(gate.stage));
  // The gate that ends a loop saves the files of all its stages.
  const saved =
    stage?.round && stage.status === "done"
      ? run.stages.filter(({ round }) => round === stage.round)
      : [stage];
  const unsaved = saved.find((one) => one?.waitingFor === "file");
  if (unsaved) {
    if (json) printJson(run);
    throw new AppError(
      "conflict",
      `Approved ${gate.stage}. ${unsavedAdvice(run.id, unsaved.id, unsaved.message)}`,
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

export async function retryCommand(
  of: StageRef,
  { json, ...choices }: { model?: string; attempt?: number; json?: boolean },
) {
  report(await remote().call(retryStage, { ...of, ...choices }), json, `Trying ${of.stage} again.`);
}

export async function itemsCommand(of: StageRef, { start, json }: { start?: number; json?: boolean }) {
  if (start)
    return report(await remote().call(startItems, { ...of, count: start }), json, "Started the items.");
  const preview = await remote().call(previewItems, of);
  if (json) return printJson(preview);
  const { count, items, estimate } = preview;
  if (count === null) return tell("Their list has not been written yet.");
  const { stages } = await remote().call(getRun, { run: of.run });
  const started = stages.find(({ id, instance }) => [id, instance].includes(of.stage))?.items;
  items.forEach(({ label }, index) => {
    const status = started?.[index]?.status.replace("skipped", "dropped");
    print(`${index + 1}. ${printable(label)}${status ? ` (${status})` : ""}`);
  });
  const cost = estimate.cost === null ? "" : `, or $${estimate.cost.toFixed(2)}`;
  tell(
    `${plural(count, "item")}: roughly ${formatNumber(estimate.tokens)} tokens${cost}, before tool steps.`,
  );
}

export async function dropCommand(of: StageRef, { json }: { json?: boolean }) {
  report(await remote().call(dropItem, of), json, `Dropped ${of.stage}.`);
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
