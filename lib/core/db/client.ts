import { AsyncLocalStorage } from "node:async_hooks";
import { PrismaPg } from "@prisma/adapter-pg";
import { processWide } from "../process-wide";
import { isBridgeUrl } from "./embedded/address";
import { PrismaClient, type Prisma } from "./generated/client";
import { openPool, POOLS } from "./pool";
import { statementName } from "./statement-name";

const state = processWide("db", () => ({
  client: undefined as PrismaClient | undefined,
  ambient: new AsyncLocalStorage<Prisma.TransactionClient>(),
  openTransactions: 0,
}));

export function databaseUrl(): string {
  const url = process.env.DATABASE_URL;
  if (!url) throw new Error("DATABASE_URL is not set.");
  return url;
}

function client(): PrismaClient {
  return (state.client ??= openClient(databaseUrl()));
}

function openClient(url: string): PrismaClient {
  // The embedded database's bridge prepares statements itself, once for all connections.
  const statementNameGenerator = isBridgeUrl(url) ? undefined : statementName;
  return new PrismaClient({
    // Any other format takes a stack trace for each statement, and quotes its values in errors.
    errorFormat: "minimal",
    adapter: new PrismaPg(openPool(url), { disposeExternalPool: true, statementNameGenerator }),
  });
}

/**
 * The open transaction, or else the plain client. The embedded database has a single session, so a query
 * that went around its own transaction would wait for it for ever; this way none can.
 */
export function db(): Prisma.TransactionClient {
  return state.ambient.getStore() ?? client();
}

export const isInTransaction = () => !!state.ambient.getStore();

/** Joins the open transaction if there is one. Never await a model or the network inside. */
export function transaction<T>(work: () => Promise<T>): Promise<T> {
  if (isInTransaction()) return work();
  const maxWait = POOLS.transactions.connectionTimeoutMillis;
  return client().$transaction((tx) => within(tx, work), { maxWait, timeout: 60_000 });
}

async function within<T>(tx: Prisma.TransactionClient, work: () => Promise<T>): Promise<T> {
  state.openTransactions++;
  try {
    return await state.ambient.run(tx, async () => await work());
  } finally {
    // While it is enabled, Node 20 tracks every promise in the process, which slows streaming a good deal.
    if (!--state.openTransactions) state.ambient.disable();
  }
}

export async function disconnect(): Promise<void> {
  const open = state.client;
  state.client = undefined;
  await open?.$disconnect();
}

export const isUniqueViolation = (error: unknown) => (error as { code?: unknown } | null)?.code === "P2002";
