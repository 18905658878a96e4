import { AppError } from "@/lib/core/errors";
import { plural } from "@/lib/core/text";
import { SearchBlocked } from "@/lib/sources/search/blocked";
import { mustWait } from "../machine/allot";

interface Limits {
  files: number;
  searches: number;
  steps: number;
}

export interface Used {
  files: string[];
  searches: number;
  /** Why searches were blocked. It is kept here so that the flag outlasts a repair turn or a retry. */
  blocked?: string[];
}

const MAX_REASONS = 3;

export const NOTHING_USED: Used = { files: [], searches: 0 };

/** A stage's limits, and how much of them it has used. Its refusals are written for the agent. */
export class Allowance {
  readonly used: Used;
  private searchesUnderWay = 0;

  constructor(
    readonly limits: Limits,
    used = NOTHING_USED,
  ) {
    this.used = structuredClone(used);
  }

  /** A file or a page counts once, however often it is read. */
  takeFile(path: string): void {
    if (this.used.files.includes(path)) return;
    if (this.used.files.length >= this.limits.files)
      throw usedUp(plural(this.limits.files, "file or page", "files and pages"));
    this.used.files.push(path);
  }

  takeSearch(): void {
    this.assertSearchLeft();
    this.used.searches++;
  }

  /** A search counts once it has ended. `used` may be stored before that, and a retry would then count it twice. */
  async search<Found>(search: () => Promise<Found>): Promise<Found> {
    this.assertSearchLeft();
    this.searchesUnderWay++;
    try {
      const found = await search();
      this.used.searches++;
      return found;
    } catch (error) {
      if (error instanceof SearchBlocked) this.noteBlocked(error.message);
      else if (!mustWait(error)) this.used.searches++;
      throw error;
    } finally {
      this.searchesUnderWay--;
    }
  }

  private noteBlocked(reason: string): void {
    this.used.blocked = [...new Set([...(this.used.blocked ?? []), reason])].slice(0, MAX_REASONS);
  }

  private assertSearchLeft(): void {
    if (this.used.searches + this.searchesUnderWay >= this.limits.searches)
      throw usedUp(plural(this.limits.searches, "web search", "web searches"));
  }
}

const usedUp = (limit: string) =>
  new AppError("rate_limited", `This stage's limit of ${limit} is used up. Work with what you have.`);
