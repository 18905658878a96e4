import { EventEmitter, setMaxListeners } from "node:events";
import { Logger, parseCronItems, run, type Task, type WorkerEvents, type WorkerPool } from "graphile-worker";
import type pg from "pg";
import { databaseUrl } from "../db/client";
import { createPool } from "../db/connect";
import { listen } from "../db/notify";
import { env } from "../env";
import { log } from "../log";
import { repeat } from "../repeat";
import { beat, countDueJobs, freeAbandonedJobs, HEARTBEAT_MS, signOff } from "./heartbeat";
import { JobsInHand } from "./jobs-in-hand";
import { laneOf, LANES, laneTopic, type JobHandler, type Lane } from "./queue";

const DUE_CHECK_MS = 500;
const BEATS_BEFORE_JUDGING = 3;
const SHORT_SLOTS = 16;

interface Worker {
  /** Aborts the running jobs' signals and waits for them. A job that then throws runs again later. */
  stop(): Promise<void>;
  /** Settles when the worker has stopped, by `stop` or by a fault of its own. */
  stopped: Promise<void>;
}

const onError = (error: unknown) => log.debug("The worker cannot reach the database", { error });

/** Runs these jobs in this process. */
export async function startWorker(jobs: JobHandler[]): Promise<Worker> {
  const pool = createPool(databaseUrl(), { max: 6, keepAlive: true });
  pool.on("error", onError).on("connect", (client) => client.on("error", onError));

  const lanes: Worker[] = [];
  for (const lane of LANES) {
    const own = jobs.filter(({ job }) => laneOf(job) === lane);
    if (own.length) lanes.push(await startLane(pool, lane, own));
  }
  const stopLanes = () => Promise.allSettled(lanes.map((lane) => lane.stop()));
  // A lane that stops by a fault takes the other along, so that the whole worker is started again.
  const stopped = Promise.race(lanes.map((lane) => lane.stopped)).finally(async () => {
    await stopLanes();
    await pool.end();
  });
  return { stopped, stop: () => stopLanes().then(() => stopped) };
}

async function startLane(pool: pg.Pool, lane: Lane, jobs: JobHandler[]): Promise<Worker> {
  const names = jobs.map(({ job }) => job.name);
  const inHand = new JobsInHand();
  const events: WorkerEvents = new EventEmitter();
  // The pool stays wrapped: it is a thenable, which settles only when the worker has stopped.
  const created = new Promise<{ workerPool: WorkerPool }>((resolve) => events.once("pool:create", resolve));
  const runner = await run({
    pgPool: pool,
    events,
    logger,
    taskList: Object.fromEntries(jobs.map((handler) => [handler.job.name, asTask(handler, inHand)])),
    parsedCronItems: parseCronItems(
      jobs.flatMap(({ job }) => (job.cron ? { task: job.name, match: job.cron } : [])),
    ),
    concurrency: lane === "model" ? env.concurrency() : SHORT_SLOTS,
    noHandleSignals: true,
    gracefulShutdownAbortTimeout: 0,
    // Every idle slot polls by itself. Below, a new job wakes a slot, and one query finds the delayed ones.
    pollInterval: 60_000,
    // Only in batches is the end of a job recorded again after a failure, as when the database restarts.
    preset: { worker: { completeJobBatchDelay: 0, failJobBatchDelay: 0 } },
  });
  const { workerPool: slots } = await created;
  await beat(pool, slots.id, lane);
  const nudge = slots.nudge.bind(slots);
  // The queue would wake a slot in every lane for every job, due or not, and each would search in vain.
  slots.nudge = () => {};
  const stopListening = listen(laneTopic(lane), () => nudge(1));
  events.once("pool:gracefulShutdown", stopListening).once("pool:forcefulShutdown", stopListening);
  async function wakeSlots() {
    const due = await countDueJobs(pool, names);
    // Told of none, the queue would still wake one.
    if (due) nudge(due);
  }
  const timers = [
    repeat(DUE_CHECK_MS, wakeSlots, onError),
    repeat(HEARTBEAT_MS, keepWatch(pool, slots.id, lane, inHand), onError),
  ];

  const stopped = runner.promise.finally(async () => {
    stopListening();
    await Promise.all(timers.map((stop) => stop()));
    await signOff(pool, slots.id).catch(onError);
  });
  return {
    stopped,
    stop: () =>
      runner.stop().then(
        () => stopped,
        () => stopped,
      ),
  };
}

/** After an outage or a sleep every worker looks silent, so one judges only once its own beats are steady. */
function keepWatch(pool: pg.Pool, workerId: string, lane: Lane, inHand: JobsInHand): () => Promise<void> {
  let lastBeat = Date.now();
  let steadyBeats = 0;
  return async () => {
    await beat(pool, workerId, lane);
    steadyBeats = Date.now() - lastBeat < 3 * HEARTBEAT_MS ? steadyBeats + 1 : 0;
    lastBeat = Date.now();
    if (steadyBeats < BEATS_BEFORE_JUDGING) return;
    const workers = await freeAbandonedJobs(pool);
    if (workers.length) log.warn("Taking over the jobs of silent workers", { workers });
    await inHand.freeDropped(pool, workerId);
  };
}

function asTask(handler: JobHandler, inHand: JobsInHand): Task {
  return async (payload, { job, abortSignal: signal }) => {
    // Every job listens to this one signal.
    setMaxListeners(0, signal);
    try {
      await inHand.hold(job.id, () =>
        handler.run(handler.job.cron ? {} : payload, { attempt: job.attempts, signal }),
      );
    } catch (error) {
      if (!signal.aborted) log.error("A job failed", { job: handler.job.name, attempt: job.attempts, error });
      throw error;
    }
  };
}

/** A failed job is logged above, with its error in fields. */
const logger = new Logger(() => (level, message, details) => {
  if (String(level) === "error" && !details?.failure) log.warn(message);
  else log.debug(message);
});
