import { AsyncLocalStorage } from "node:async_hooks";
import { PrismaPg } from "@prisma/adapter-pg";
import type pg from "pg";
import { processWide } from "../process-wide";
import { isBridgeUrl } from "./embedded/address";
import { PrismaClient, type Prisma } from "./generated/client";
import { openPool, POOLS } from "./pool";
import { statementName } from "./statement-name";

const TRANSACTION_MS = 60_000;

interface Database {
  prisma: PrismaClient;
  pool: pg.Pool;
  nameOf?: typeof statementName;
}

/** A transaction. It has its connection once it has had its turn, and Prisma's client for that once it has begun. */
interface Open {
  connection?: pg.PoolClient;
  prisma?: Prisma.TransactionClient;
  /** From then on the connection may be someone else's, because the transaction has ended or Prisma has given it up. */
  usableUntil: number;
  /** The statements that were sent and not waited for. */
  unanswered: Promise<unknown>[];
  /** Stands in for a transaction where none may be needed, and is called at each use. */
  refuse?: () => never;
}

const state = processWide("db", () => ({
  database: undefined as Database | undefined,
  ambient: new AsyncLocalStorage<Open>(),
  contexts: 0,
}));

export function databaseUrl(): string {
  const url = process.env.DATABASE_URL;
  if (!url) throw new Error("DATABASE_URL is not set.");
  return url;
}

const database = () => (state.database ??= openDatabase(databaseUrl()));

function openDatabase(url: string): Database {
  const pool = openPool(url, noteConnection);
  // The embedded database's bridge prepares statements itself, once for all connections.
  const nameOf = isBridgeUrl(url) ? undefined : statementName;
  const adapter = new PrismaPg(pool, { statementNameGenerator: nameOf });
  const prisma = new PrismaClient({
    adapter,
    // Any other format takes a stack trace for each statement, and quotes its values in errors.
    errorFormat: "minimal",
    // These hold for the transactions that Prisma opens by itself too.
    transactionOptions: { maxWait: POOLS.transactions.connectionTimeoutMillis, timeout: TRANSACTION_MS },
  });
  return { prisma, pool, nameOf };
}

/** Only the first is the transaction's own. Prisma sends a tick's queries together, and may take one for other callers'. */
function noteConnection(connection: pg.PoolClient): void {
  const open = state.ambient.getStore();
  if (open && !open.connection)
    Object.assign(open, { connection, usableUntil: performance.now() + TRANSACTION_MS });
}

/**
 * The open transaction, or else the plain client. The embedded database has a single session, so a query
 * that went around its own transaction would wait for it for ever; this way none can.
 */
export function db(): Prisma.TransactionClient {
  return openNow()?.prisma ?? database().prisma;
}

function openNow(): Open | undefined {
  const open = state.ambient.getStore();
  open?.refuse?.();
  return open;
}

/** The same for `sql.ts`, which talks to the driver. */
export function driver() {
  const { pool, nameOf } = database();
  const open = openNow();
  if (open && performance.now() >= open.usableUntil)
    throw new Error("A statement cannot be run in an ended or expired transaction.");
  return { pool, nameOf, connection: open?.connection, unanswered: open?.unanswered };
}

export const isInTransaction = () => !!state.ambient.getStore();

/** Joins the open transaction if there is one. Never await a model or the network inside. */
export async function transaction<T>(work: () => Promise<T>): Promise<T> {
  if (isInTransaction()) return work();
  const open: Open = { usableUntil: 0, unanswered: [] };
  async function within(prisma: Prisma.TransactionClient) {
    open.prisma = prisma;
    try {
      return await withAnswers(work);
    } finally {
      open.usableUntil = 0;
    }
  }
  return inside(open, () => database().prisma.$transaction(within));
}

/** Does work in the open transaction, and waits for the statements that it has posted. The first that fails is its error. */
export async function withAnswers<T>(work: () => Promise<T>): Promise<T> {
  const unanswered = openNow()?.unanswered ?? [];
  const before = unanswered.length;
  try {
    return await work();
  } finally {
    for (const statement of unanswered.splice(before)) await statement;
  }
}

/**
 * Does work that is likely to need no database. If it does, it is stopped before any statement, and gives undefined.
 * It counts as being in a transaction, so `outsideLocks` stops it too.
 */
export async function withoutDatabase<T>(work: () => Promise<T>): Promise<T | undefined> {
  const tried = { database: false };
  function refuse(): never {
    tried.database = true;
    throw new Error("This work was to be done without the database.");
  }
  const result = inside({ usableUntil: 0, unanswered: [], refuse }, work);
  // The work may have caught the refusal.
  await Promise.allSettled([result]);
  return tried.database ? undefined : result;
}

async function inside<T>(open: Open, work: () => Promise<T>): Promise<T> {
  state.contexts++;
  try {
    return await state.ambient.run(open, work);
  } finally {
    // While it is enabled, Node 20 tracks every promise in the process, which slows streaming a good deal.
    if (!--state.contexts) state.ambient.disable();
  }
}

export async function disconnect(): Promise<void> {
  const open = state.database;
  state.database = undefined;
  await open?.prisma.$disconnect();
  await open?.pool.end();
}

export const isUniqueViolation = (error: unknown) => (error as { code?: unknown } | null)?.code === "P2002";
