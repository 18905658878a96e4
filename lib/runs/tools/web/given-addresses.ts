import { db } from "@/lib/core/db/client";
import { query } from "@/lib/core/db/sql";
import { hashOf } from "@/lib/projects/documents/hash";
import { AppError } from "@/lib/core/errors";
import { webAddress } from "@/lib/sources/address";
import type { RunRow } from "../../run-row";
import { Mentions, type Writing } from "./mentions";
import { filesMentioning, isAgentsFile, outputsMentioning, writingsOfTask } from "./writings";

/** Of one page's or search's addresses. */
const MAX_FOUND = 2000;
/** Of those named to the agent as allowed. */
const MAX_NAMED = 20;

export const addressHash = (address: string) => hashOf(Buffer.from(address));

interface Stage {
  run: Pick<RunRow, "id" | "projectId" | "taskId">;
  stage: string;
}

/**
 * Which addresses a stage's agent may open: those from a person, a search result, a source or a fetched page. One that
 * a model wrote could carry private text out. The answer follows from the database, so it is the same in every
 * attempt, stage, fork and worker.
 */
export class GivenAddresses {
  private readonly mentions = new Mentions();
  private taskRead?: Promise<void>;

  constructor(private readonly of: Stage) {}

  /** Returns the address as it may be sent. Otherwise it lists it on the stage, and throws a refusal for the agent. */
  async admit(asked: string): Promise<string> {
    const address = webAddress(asked);
    if (!address) throw new AppError("invalid", "The address must start with http:// or https://.");
    const { run, stage } = this.of;
    const hash = addressHash(address);
    if (await this.has(address)) {
      await this.found([address]);
      return address;
    }
    await db().refusedAddress.createMany({
      data: { runId: run.id, stageId: stage, hash, url: address },
      skipDuplicates: true,
    });
    throw new AppError(
      "forbidden",
      "This address was not opened, because no person, search result or fetched page gave it to you. " +
        "A person can allow it later. Go on without it, and say that you could not check it.",
    );
  }

  /** Whether it may be opened. This changes nothing. */
  async has(address: string): Promise<boolean> {
    const where = { projectId: this.of.run.projectId, hash: addressHash(address) };
    return (await db().givenAddress.count({ where })) > 0 || this.isFromPerson(address);
  }

  /** For search results and the links of a fetched page. Never for a model's text. */
  async found(addresses: string[]): Promise<void> {
    const { projectId } = this.of.run;
    // Sorted, so that two stages which store the same links cannot deadlock.
    const hashes = addresses.slice(0, MAX_FOUND).map(addressHash).sort();
    await db().givenAddress.createMany({
      data: hashes.map((hash) => ({ projectId, hash })),
      skipDuplicates: true,
    });
  }

  /** A checkout's file has no history here, so its addresses count unless a model has written them. */
  readInCheckout(path: string, text: string, at = new Date()): void {
    if (!isAgentsFile(path)) this.mentions.add({ text, by: "person", at });
  }

  /** The addresses that this stage of the task was refused and a person has allowed since. */
  async allowedSince(): Promise<string[]> {
    const { run, stage } = this.of;
    const rows = await query<{ url: string }>`
      SELECT url FROM "RefusedAddress" refused JOIN "Run" ON id = "runId" JOIN "GivenAddress" given USING (hash, "projectId")
      WHERE "projectId" = ${run.projectId} AND "taskId" = ${run.taskId} AND "stageId" = ${stage} AND "allowedBy" IS NOT NULL
      GROUP BY url ORDER BY max(refused."createdAt") DESC LIMIT ${MAX_NAMED}`;
    return rows.map(({ url }) => url);
  }

  private async isFromPerson(address: string): Promise<boolean> {
    const { projectId, taskId } = this.of.run;
    await (this.taskRead ??= this.read(writingsOfTask(taskId)));
    await this.read(filesMentioning(projectId, address));
    if (!this.mentions.isFromPerson(address)) return false;
    await this.read(outputsMentioning(projectId, address));
    return this.mentions.isFromPerson(address);
  }

  private async read(writings: AsyncIterable<Writing>): Promise<void> {
    for await (const writing of writings) this.mentions.add(writing);
  }
}
