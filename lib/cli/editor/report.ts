import fs from "node:fs";
import type { InputOf } from "@/lib/core/api/contract";
import { AppError } from "@/lib/core/errors";
import { awaitGate, reportStage, type GateState } from "@/lib/runs/runners/editor/contracts";
import { MAX_OUTPUT_CHARACTERS } from "@/lib/runs/schemas";
import { decodeText } from "@/lib/tfw/encoding";
import { print, printJson, tell } from "../output";
import { boardUrl, remote } from "../remote";
import { describeCounts } from "@/lib/runs/sources/counts";

/** How long a board may take to answer, so that one that hangs never holds up the editor. */
const PATIENCE_SECONDS = 10;
const LONGEST_POLL_SECONDS = 45;

export async function submit(
  file: string,
  {
    json,
    itemFile,
    ...stage
  }: Omit<InputOf<typeof reportStage>, "text"> & { json?: boolean; itemFile?: string },
) {
  const input = { ...stage, text: readText(file), item: itemFile && readText(itemFile) };
  show(await within(0, (signal) => remote().call(reportStage, input, signal)), json);
}

export async function wait({
  json,
  timeout,
  ...stage
}: InputOf<typeof awaitGate> & { json?: boolean; timeout: string }) {
  const deadline = Date.now() + Number(timeout) * 1000;
  for (let { run } = stage; ;) {
    const seconds = Math.max(0, Math.min(LONGEST_POLL_SECONDS, Math.ceil((deadline - Date.now()) / 1000)));
    const gate = await within(seconds, (signal) =>
      remote().call(awaitGate, { ...stage, run, seconds }, signal),
    );
    if (gate.state !== "waiting" || Date.now() >= deadline) return show(gate, json);
    run = gate.run ?? undefined;
  }
}

function within(seconds: number, ask: (signal: AbortSignal) => Promise<GateState>): Promise<GateState> {
  const signal = AbortSignal.timeout((seconds + PATIENCE_SECONDS) * 1000);
  return ask(signal).catch((error: unknown) => {
    throw signal.aborted ? new AppError("unavailable", `The board at ${boardUrl()} did not answer.`) : error;
  });
}

function readText(file: string): string {
  const stats = fs.statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new AppError("not_found", `There is no file ${file}.`);
  if (stats.size > MAX_OUTPUT_CHARACTERS)
    throw new AppError("too_large", `${file} is over ${MAX_OUTPUT_CHARACTERS / 1e6} MB.`);
  const { text, binary, warning } = decodeText(fs.readFileSync(file));
  if (binary) throw new AppError("invalid", `${file}: ${warning}`);
  if (warning) tell(`${file}: ${warning}`);
  return text;
}

function show(gate: GateState, json?: boolean): void {
  if (json) return printJson(gate);
  const {
    state,
    run,
    link,
    outcome,
    anotherRound,
    skipped,
    items = [],
    evidence,
    flags = [],
    note,
    text,
  } = gate;
  const lines = {
    state,
    run,
    link,
    outcome,
    anotherRound: anotherRound?.toString(),
    skipped: skipped?.join(", "),
    evidence: evidence && describeCounts(evidence),
  };
  for (const [name, value] of Object.entries(lines)) if (value) print(`${name}: ${value}`);
  for (const flag of flags) print(`flag: ${flag}`);
  if (items.length) print(`items:\n${JSON.stringify(items, null, 2)}`);
  for (const [name, value] of Object.entries({ note, text })) if (value) print(`${name}:\n${value}`);
}
