import { setTimeout as sleep } from "node:timers/promises";
import { db } from "@/lib/core/db/client";
import { listen } from "@/lib/core/db/notify";
import { isAppError } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import { attemptTopic } from "../log/topics";
import { asAttempt, latestAttempt, type Attempt } from "../machine/attempts";
import { changeRun } from "../machine/change-run";
import type { LockedRun } from "../machine/locked-run";
import { saveSpent, type Spent } from "../machine/spent";
import type { Stage } from "../run-row";
import type { Snapshot } from "../snapshot";

const OPEN = ["queued", "running"];
const OUTAGE_WAITS_MS = [200, 1000, 2000, 4000, 8000, 15_000];

export interface Held {
  run: LockedRun;
  stage: Stage;
  attempt: Attempt;
}

/** A worker's right to write for one attempt. It ends with the attempt: by a cancel, or by another worker's takeover. */
export class Lease {
  private readonly lost = new AbortController();
  readonly signal = this.lost.signal;
  readonly release: () => void;

  constructor(
    private readonly of: Pick<Attempt, "id" | "runId" | "stageId">,
    private readonly snapshot: Snapshot,
  ) {
    this.release = listen(attemptTopic(of.id), () => void this.check());
  }

  lose(): void {
    this.lost.abort();
  }

  /** Changes the run, unless the attempt has ended. */
  async whileOpen<Result>(change: (held: Held) => Promise<Result>): Promise<Result | undefined> {
    const ifOpen = async (run: LockedRun) => {
      const stage = run.stage(this.of.stageId);
      const attempt = await latestAttempt(stage);
      if (attempt.id === this.of.id && OPEN.includes(attempt.status)) return change({ run, stage, attempt });
      this.lose();
    };
    return changeRun(this.of.runId, ifOpen, this.snapshot);
  }

  /** The same, for a change that stores what has been paid for. */
  async insist(change: (held: Held) => Promise<void>): Promise<void> {
    await this.patiently(() => this.whileOpen(change));
  }

  /** Counts what the attempt had used when someone else ended it. Its events have ended with it, and stay as they are. */
  async addLateSpend(spent: Spent): Promise<void> {
    const { id, runId } = this.of;
    const save = async (run: LockedRun) =>
      saveSpent(run, asAttempt(await db().attempt.findUniqueOrThrow({ where: { id } })), spent);
    await this.patiently(() => changeRun(runId, save, this.snapshot));
  }

  /** Waits out a loss of the database. The write must be safe to repeat. */
  async patiently(write: () => Promise<unknown>): Promise<void> {
    for (const waitMs of OUTAGE_WAITS_MS) {
      try {
        return void (await write());
      } catch (error) {
        if (isAppError(error, "not_found")) return this.lose();
        log.warn("Cannot store a stage's work", { run: this.of.runId, error });
        await sleep(waitMs);
      }
    }
    await write();
  }

  private async check(): Promise<void> {
    const open = db().attempt.count({ where: { id: this.of.id, status: { in: OPEN } } });
    if ((await open.catch(() => 1)) === 0) this.lose();
  }
}
