import { setTimeout as sleep } from "node:timers/promises";
import { log } from "@/lib/core/log";
import { paceTicks, untilTick } from "@/lib/core/tick";
import type { RunEvent } from "../events";
import type { ReplyEvent } from "../runners/runner";
import { writePieces, type Piece } from "./write-pieces";

/** Before the first write, so that the pieces of a reply that ends this soon go with its attempt's end. */
const FIRST_PAUSE_MS = 10;
const PAUSE_AFTER_FAULT_MS = 500;
const PATIENCE_MS = 60_000;
const MAX_PIECE = 64_000;
const MAX_TOOL_TEXT = 100_000;

interface AttemptRef {
  id: string;
  runId: string;
  stageId: string;
  number: number;
}

const pending = new Set<LiveOutput>();
let writing = false;
let endPause = () => {};
const pause = (until: Promise<void>) => new Promise<void>((resolve) => void until.then((endPause = resolve)));

/** Carries one attempt's output and tool calls to the log. All the attempts of a process share each write. */
export class LiveOutput {
  private pieces: Piece[] = [];
  private count = 0;
  /** Pieces up to this place may have reached the database, so no text is added to them. */
  private offered = 0;
  /** The first half of a character whose second half is yet to come. */
  private held = "";
  private readonly waiting: (() => void)[] = [];

  constructor(
    private readonly attempt: AttemptRef,
    /** Called when the log takes no more of this attempt. */
    private readonly onRefused: () => void,
  ) {}

  emit(event: ReplyEvent): void {
    if (event.type === "tool.called") this.add({ ...event, input: clip(event.input) });
    else if (event.type === "tool.returned") this.add({ ...event, output: clip(event.output) });
    else if ("text" in event) this.addText(event.type, event.text);
    else this.add(event);
  }

  /** Resolves once everything emitted so far is in the log or was refused. It does not wait for the pause to end. */
  async written(): Promise<void> {
    if (!this.pieces.length) return;
    endPause();
    await new Promise<void>((resolve) => this.waiting.push(resolve));
  }

  /** What the log lacks of an attempt that has `logged` so many pieces, for the change that ends it to store. */
  rest(logged: number): RunEvent[] {
    return this.pieces.filter(({ place }) => place > logged).map(({ data }) => data);
  }

  /** Leaves what has been emitted and not yet written to `rest`. */
  stopWriting(): void {
    pending.delete(this);
    for (const resolve of this.waiting.splice(0)) resolve();
  }

  private addText(type: "output" | "reasoning", piece: string): void {
    const whole = this.held + piece;
    this.held = /[\uD800-\uDBFF]$/.exec(whole.slice(-1))?.[0] ?? "";
    const text = whole.slice(0, whole.length - this.held.length);
    const last = this.count > this.offered ? this.pieces.at(-1)?.data : undefined;
    if (last?.type === type && last.text.length < MAX_PIECE) last.text += text;
    else if (text) this.add({ type, text });
  }

  private add(event: ReplyEvent): void {
    const { id, runId, stageId, number } = this.attempt;
    const data = { ...event, stage: stageId, attempt: number, at: new Date().toISOString() };
    this.pieces.push({ runId, attemptId: id, place: ++this.count, data });
    pending.add(this);
    if (!writing) void LiveOutput.writeAll();
  }

  private offer(): Piece[] {
    this.offered = this.count;
    return this.pieces;
  }

  private settle(accepted: boolean): void {
    if (!pending.has(this)) return;
    this.pieces = accepted ? this.pieces.filter(({ place }) => place > this.offered) : [];
    if (!accepted) this.onRefused();
    if (!this.pieces.length) this.stopWriting();
  }

  /** Writing survives a short loss of the database, so that its restart does not waste the model calls under way. */
  private static async writeAll(): Promise<void> {
    writing = true;
    await pause(sleep(FIRST_PAUSE_MS));
    for (let lastWrite = Date.now(); pending.size;) {
      const outputs = [...pending];
      try {
        const began = performance.now();
        const running = await writePieces(outputs.flatMap((output) => output.offer()));
        for (const output of outputs) {
          const accepted = running.get(output.attempt.id);
          if (accepted !== undefined) output.settle(accepted);
        }
        paceTicks(performance.now() - began);
        lastWrite = Date.now();
        const isAwaited = [...pending].some((output) => output.waiting.length);
        // The tick brings the next pieces, which are here a moment after it.
        await pause(isAwaited ? sleep(1) : untilTick().then(() => sleep(1)));
      } catch (error) {
        log.warn("Cannot store the output of running stages", { error });
        if (Date.now() - lastWrite > PATIENCE_MS) for (const output of outputs) output.settle(false);
        await sleep(PAUSE_AFTER_FAULT_MS);
      }
    }
    writing = false;
  }
}

const clip = (text: string) =>
  text.length > MAX_TOOL_TEXT
    ? `${text.slice(0, MAX_TOOL_TEXT)}\n[${text.length - MAX_TOOL_TEXT} more characters are not shown here]`
    : text;
