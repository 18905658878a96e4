import type { LiveOutput } from "../log/live-output";
import { withoutFaults } from "../machine/attempts";
import { addSpent } from "../machine/spent";
import { storeStep, type Answer, type Step, type ToolStep } from "../machine/steps";
import type { Allowance } from "../tools/allowance";
import type { Lease } from "./lease";
import type { Meter } from "./meter";

/** Stores the steps of one attempt. They have been paid for, so it waits out a loss of the database. */
export class Journal {
  /** Settles when the answer is in the database, if there is one. */
  answerStored?: Promise<unknown>;
  private count = 0;

  constructor(
    private readonly attemptId: string,
    private readonly of: { lease: Lease; meter: Meter; live: LiveOutput },
  ) {}

  /** It is stored while it is checked. If that fails, the attempt's end still stores the output, or fails too. */
  addAnswer(answer: Answer): void {
    this.answerStored = Promise.allSettled([this.of.lease.patiently(this.storing(answer))]);
  }

  async add(step: ToolStep, allowance: Allowance): Promise<void> {
    const { lease, meter, live } = this.of;
    const store = this.storing(step);
    // A model's reply is stored at once, without waiting for the run's lock.
    if (step.kind === "request") return void (await lease.patiently(store));

    // A tool's step is stored with its event and the allowance, so that the three agree after any crash.
    await live.written();
    await lease.insist(async ({ run, attempt }) => {
      if (!(await store()) || step.kind !== "result") return;
      const { kind, ...result } = step;
      run.log({ type: "tool.returned", stage: attempt.stageId, attempt: attempt.number, ...result });
      addSpent(run, attempt, meter.spent);
      attempt.progress = { ...withoutFaults(attempt.progress), used: structuredClone(allowance.used) };
    });
    lease.signal.throwIfAborted();
  }

  private storing(step: Step) {
    const number = ++this.count;
    return () => storeStep(this.attemptId, number, step, this.of.meter.spent);
  }
}
