import { setTimeout as sleep } from "node:timers/promises";
import { query } from "@/lib/core/db/sql";
import type { RunEvent } from "../events";
import { hasEnded } from "../standing";

const PAGE_SIZE = 500;
/** After a query that has caught up. Changes that follow each other closely, as between two stages, share the next. */
const PAUSE_MS = 25;

interface Page {
  events: { id: number; data: RunEvent }[];
  more: boolean;
  ended: boolean;
}

interface Position {
  run: string;
  after: number;
}

interface Batch {
  positions: Map<string, Position>;
  pages: Promise<Map<string, Page>>;
}

const DELETED: Page = { events: [], more: false, ended: true };

const keyOf = ({ run, after }: Position) => `${run} ${after}`;

let gathering: Batch | undefined;
let previous: Promise<unknown> = Promise.resolve();

/** Everybody who asks while a query is under way shares the next one, so more viewers do not mean more queries. */
export async function readPage(run: string, after: number): Promise<Page> {
  const { positions, pages } = (gathering ??= nextBatch());
  const position = { run, after };
  positions.set(keyOf(position), position);
  return (await pages).get(keyOf(position)) ?? DELETED;
}

function nextBatch(): Batch {
  const positions: Batch["positions"] = new Map();
  const pages = previous
    .then(() => new Promise(setImmediate))
    .then(() => {
      gathering = undefined;
      return readPages([...positions.values()]);
    });
  previous = pages.then(
    (found) => ([...found.values()].some(({ more }) => more) ? undefined : sleep(PAUSE_MS)),
    () => {},
  );
  return { positions, pages };
}

async function readPages(positions: Position[]): Promise<Map<string, Page>> {
  const rows = await query<Position & { status: string; events: Page["events"] | null }>`
    SELECT asked.run, asked.after, "Run".status, (
      SELECT json_agg(json_build_object('id', number, 'data', data) ORDER BY number)
      FROM (
        SELECT number, data FROM "RunEvent" WHERE "runId" = asked.run AND number > asked.after
        ORDER BY number LIMIT ${PAGE_SIZE}
      ) page
    ) AS events
    FROM json_to_recordset(${JSON.stringify(positions)}::json) AS asked(run text, after int)
    JOIN "Run" ON "Run".id = asked.run`;
  return new Map(
    rows.map((row) => {
      const events = row.events ?? [];
      return [keyOf(row), { events, more: events.length === PAGE_SIZE, ended: hasEnded(row.status) }];
    }),
  );
}
