import type pg from "pg";
import { createPool } from "./connect";

/** A burst of work queues up for transactions, so they wait longer. A statement soon tells of a lost database. */
export const POOLS = {
  transactions: { max: 6, connectionTimeoutMillis: 120_000 },
  statements: { max: 4, connectionTimeoutMillis: 30_000 },
};
/** A new connection is slow at first, so it is kept while idle. Its end drops the plans of its prepared statements. */
const LIFETIME_SECONDS = 120;

/**
 * Single statements have connections of their own. Otherwise transactions that queue for one lock would take
 * them all, and streamed text and page loads would wait behind that queue. `onLend` is told of each connection that
 * is taken for a transaction, in the asynchronous context of whoever asked.
 *
 * A transaction's statements run in the order in which they are sent, and one may be sent before the last has answered.
 */
export function openPool(url: string, onLend: (connection: pg.PoolClient) => void): pg.Pool {
  const open = (limits: pg.PoolConfig) =>
    createPool(url, {
      ...limits,
      idleTimeoutMillis: LIFETIME_SECONDS * 1000,
      maxLifetimeSeconds: LIFETIME_SECONDS,
    });
  // A pool drops an idle connection that breaks, and without a listener its error would end the process.
  const pool = open({ ...POOLS.transactions, pipeline: true }).on("error", () => {});
  const statements = open(POOLS.statements).on("error", () => {});
  const [connect, end] = [pool.connect.bind(pool), pool.end.bind(pool)];
  return Object.assign(pool, {
    query: statements.query.bind(statements),
    async connect() {
      const connection = await connect();
      onLend(connection);
      return connection;
    },
    end: () => Promise.all([end(), statements.end()]),
  });
}
