import { AppError } from "@/lib/core/errors";

/** A search that could not be made, which says nothing about what there is to find. */
export class SearchBlocked extends AppError {
  constructor(
    reason: string,
    /** How long the service asks to be left alone, if it was a rate limit. */
    readonly waitMs?: number,
  ) {
    super("upstream", reason);
  }
}
