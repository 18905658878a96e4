import { encode, messagesIn, prefixStatementName, statementName, stringAt, SYNC, typeOf } from "./wire";

type Execute = (batch: Buffer) => Buffer;

const CAPACITY = 500;
const LONGEST_SQL = 8192;
const PLANNED = /^\s*(?:SELECT|WITH|INSERT|UPDATE|DELETE)\s/i;
const SQL_OFFSET = 6;
const PARSED = encode("1");

/**
 * Planning a statement takes PGlite longer than running it. So one that comes without a name is given one, and
 * from then on it is only bound and run, whichever client sends it. Clients cannot tell the difference.
 */
export function withStatementCache(execute: Execute): Execute {
  /** By their Parse messages, the least recently used first. */
  const names = new Map<string, string>();
  let count = 0;

  function forget(key: string): void {
    execute(Buffer.concat([encode("C", `S${names.get(key)}\0`), SYNC]));
    names.delete(key);
  }

  return (batch) => {
    const [parse, bind, ...rest] = messagesIn(batch);
    if (parse && changesSchema(parse)) [...names.keys()].forEach(forget);
    if (!parse || !bind || !isWholeUnnamedQuery(parse, bind, rest)) return execute(batch);

    const key = parse.toString("latin1");
    const known = names.get(key);
    const name = known ?? `cached:${++count}`;
    names.delete(key);
    names.set(key, name);
    const run = [prefixStatementName(bind, name), ...rest];
    const reply = execute(Buffer.concat(known ? run : [prefixStatementName(parse, name), ...run]));

    // A new statement that failed may not have been prepared, so it is not cached.
    if (!known && hasFailed(reply)) forget(key);
    for (const oldest of names.keys()) {
      if (names.size <= CAPACITY) break;
      forget(oldest);
    }
    return known ? Buffer.concat([PARSED, reply]) : reply;
  };
}

/** What node-postgres sends for a query with values: parse, bind, describe the portal, execute, sync. */
const isWholeUnnamedQuery = (parse: Buffer, bind: Buffer, rest: Buffer[]) =>
  [parse, bind, ...rest].map(typeOf).join("") === "PBDES" &&
  statementName(parse) === "" &&
  parse.length <= LONGEST_SQL &&
  PLANNED.test(stringAt(parse, SQL_OFFSET));

/** A prepared statement fails once the columns of its result have changed. */
const changesSchema = (message: Buffer) =>
  typeOf(message) === "Q" && /\b(?:ALTER|DROP)\s/i.test(stringAt(message));

const hasFailed = (reply: Buffer) => messagesIn(reply).some((message) => typeOf(message) === "E");
