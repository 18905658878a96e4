import type pg from "pg";

const GRACE_MS = 10_000;

/**
 * The jobs that a worker knows it has. If the connection breaks just as the database hands one over, the job
 * is locked in the name of a worker that is alive and has never heard of it, and nobody else would free it.
 */
export class JobsInHand {
  /** By job id, until when it may still be locked in this worker's name. */
  private readonly heldUntil = new Map<string, number>();

  async hold(id: string, work: () => Promise<void>): Promise<void> {
    this.heldUntil.set(id, Infinity);
    await work().finally(() => this.heldUntil.set(id, Date.now() + GRACE_MS));
  }

  async freeDropped(pool: pg.Pool, workerId: string): Promise<void> {
    for (const [id, until] of this.heldUntil) if (until < Date.now()) this.heldUntil.delete(id);
    const { rows } = await pool.query<{ id: string }>(
      "SELECT id FROM graphile_worker.jobs WHERE locked_by = $1 AND locked_at < now() - $2::interval",
      [workerId, `${GRACE_MS} ms`],
    );
    const dropped = rows.map(({ id }) => id).filter((id) => !this.heldUntil.has(id));
    if (!dropped.length) return;
    await pool.query(
      `UPDATE graphile_worker._private_jobs SET locked_at = NULL, locked_by = NULL
       WHERE id = ANY($1) AND locked_by = $2`,
      [dropped, workerId],
    );
  }
}
