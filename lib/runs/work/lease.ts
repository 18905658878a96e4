import { setTimeout as sleep } from "node:timers/promises";
import { db } from "@/lib/core/db/client";
import { listen } from "@/lib/core/db/notify";
import { isAppError } from "@/lib/core/errors";
import { log } from "@/lib/core/log";
import { attemptTopic } from "../log/topics";
import { latestAttempt, type Attempt } from "../machine/attempts";
import { changeRun } from "../machine/change-run";
import type { LockedRun } from "../machine/locked-run";
import type { Stage } from "../run-row";
import type { Snapshot } from "../snapshot";

const OPEN = ["queued", "running"];
const CONCLUDE_WAITS_MS = [200, 1000, 2000, 4000, 8000, 15_000];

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

  /** Makes the attempt's final change. A reply has been paid for, so this waits out a loss of the database. */
  async conclude(change: (held: Held) => Promise<void>): Promise<void> {
    for (const waitMs of CONCLUDE_WAITS_MS) {
      try {
        return await this.whileOpen(change);
      } catch (error) {
        if (isAppError(error, "not_found")) return;
        log.warn("Cannot store how a stage ended", { run: this.of.runId, error });
        await sleep(waitMs);
      }
    }
    await this.whileOpen(change);
  }

  private async check(): Promise<void> {
    const open = db().attempt.count({ where: { id: this.of.id, status: { in: OPEN } } });
    if ((await open.catch(() => 1)) === 0) this.lose();
  }
}
