import { ERROR_STATUS } from "../errors";
import { explainError } from "./explain-error";

/** On every reply of the API. */
export const HEADERS = { "cache-control": "no-store", "x-content-type-options": "nosniff" };

export function errorResponse(error: unknown): Response {
  const { code, message, details } = explainError(error);
  return Response.json(
    { error: { code, message, details } },
    { status: ERROR_STATUS[code], headers: HEADERS },
  );
}
