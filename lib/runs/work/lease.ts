import { setTimeout as sleep } from "node:timers/promises";
import { db } from "@/lib/core/db/client";
import { listen } from "@/lib/core/db/notify";
import { isAppError } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import { attemptTopic } from "../log/topics";
import { type Attempt } from "../machine/attempts";
import { changeRun } from "../machine/change-run";
import { LockedRun } from "../machine/locked-run";
import { addSpent, type Spent } from "../machine/spent";
import type { Stage } from "../run-row";

const OPEN = ["queued", "running"];
const OUTAGE_WAITS_MS = [200, 1000, 2000, 4000, 8000, 15_000];

export interface Held {
  run: LockedRun;
  stage: Stage;
  attempt: Attempt;
}

/** The attempt with its stage, if it was read with the run or added to it, and has not ended. */
export function heldIn(run: LockedRun, id: string): Held | undefined {
  const attempt = run.attempts.find((one) => one.id === id && OPEN.includes(one.status));
  if (!attempt) return undefined;
  const stage = run.stage(attempt.stageId);
  return stage.attempt === attempt.number ? { run, stage, attempt } : undefined;
}

/** For a failure of what was tried without the lock. If it lasts, it is met again under the lock. */
export function leaveToLock(error: unknown): undefined {
  log.debug("A run could not be changed without its lock", { error });
}

/** A worker's right to write for one attempt. It ends with the attempt: by a cancel, or by another worker's takeover. */
export class Lease {
  private readonly lost = new AbortController();
  readonly signal = this.lost.signal;
  readonly release: () => void;

  constructor(
    private readonly of: Pick<Attempt, "id" | "runId">,
    private readonly run: Pick<LockedRun, "snapshot">,
  ) {
    this.release = listen(attemptTopic(of.id), (news) => (news === null ? void this.check() : this.lose()));
  }

  lose(): void {
    this.lost.abort();
  }

  /** The run as it is now, without its lock, unless the attempt has ended. */
  async peek(): Promise<Held | undefined> {
    const run = await LockedRun.peek(this.of.runId, await this.inHand()).catch(leaveToLock);
    return run && heldIn(run, this.of.id);
  }

  /** Changes the run, unless the attempt has ended. */
  whileOpen<Result>(change: (held: Held) => Promise<Result>): Promise<Result | undefined> {
    return this.changeRun(async (run) => {
      const held = heldIn(run, this.of.id);
      if (held) return change(held);
      this.lose();
    });
  }

  /** The same, for a change that stores what has been paid for. */
  insist<Result>(change: (held: Held) => Promise<Result>): Promise<Result | undefined> {
    return this.patiently(() => this.whileOpen(change));
  }

  /** Counts what the attempt had used when someone else ended it. Its events have ended with it, and stay as they are. */
  async addLateSpend(spent: Spent): Promise<void> {
    await this.patiently(() =>
      this.changeRun((run) => {
        const attempt = run.attempts.find(({ id }) => id === this.of.id);
        if (attempt) addSpent(run, attempt, spent);
      }),
    );
  }

  /** Waits out a loss of the database. The write must be safe to repeat. */
  async patiently<Result>(write: () => Promise<Result>): Promise<Result | undefined> {
    for (const waitMs of OUTAGE_WAITS_MS) {
      try {
        return await write();
      } catch (error) {
        if (isAppError(error, "not_found")) return void this.lose();
        log.warn("Cannot store a stage's work", { run: this.of.runId, error });
        await sleep(waitMs);
      }
    }
    return write();
  }

  private async changeRun<Result>(change: (run: LockedRun) => Result | Promise<Result>) {
    return changeRun(this.of.runId, change, await this.inHand());
  }

  private async inHand() {
    return { snapshot: await this.run.snapshot(), attempt: this.of.id };
  }

  /** After notifications may have been missed. An attempt that is not found may just not be saved yet. */
  private async check(): Promise<void> {
    const ended = db().attempt.count({ where: { id: this.of.id, status: { notIn: OPEN } } });
    if (await ended.catch(() => 0)) this.lose();
  }
}
