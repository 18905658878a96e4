/** Every way in which an operation can refuse, with the HTTP status it is reported under. */
export const ERROR_STATUS = {
  invalid: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  conflict: 409,
  too_large: 413,
  rate_limited: 429,
  internal: 500,
  upstream: 502,
  unavailable: 503,
  storage_full: 507,
} as const;

export type ErrorCode = keyof typeof ERROR_STATUS;

/** A refusal whose message is written for the person who caused it: what is wrong, and what to do next. */
export class AppError extends Error {
  override name = "AppError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly details?: unknown,
  ) {
    super(message);
  }
}

/** Goes by name, because the web app's bundler may hold more than one copy of the class. */
export function isAppError(error: unknown, code?: ErrorCode): error is AppError {
  return error instanceof Error && error.name === "AppError" && (!code || (error as AppError).code === code);
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
