import { isAppError } from "@/lib/core/errors";

/** The thing is gone, or its reader may no longer see it. */
export const isOutOfReach = (error: Error | null) =>
  isAppError(error) && ["not_found", "forbidden", "unauthenticated"].includes(error.code);

/** A query keeps its last result after any failed refresh. This hides it from a reader who has lost access. */
export const withoutLostData = <Query extends { data: unknown; error: Error | null }>(query: Query): Query =>
  isOutOfReach(query.error) ? { ...query, data: undefined } : query;
