import { z } from "zod";
import { explainRefusal } from "../explain-failure";
import { ModelError } from "../model-error";
import type { Connection } from "../types";

const TIMEOUT_MS = 8000;

const refusal = z.union([
  z.object({ error: z.object({ message: z.string() }) }).transform(({ error }) => error.message),
  z.object({ error_description: z.string() }).transform((body) => body.error_description),
  z.object({ error: z.string() }).transform(({ error }) => error),
  z.object({ message: z.string() }).transform(({ message }) => message),
  z.object({ Message: z.string() }).transform(({ Message }) => Message),
]);

export const bearer = (token: string | undefined): Record<string, string> =>
  token ? { authorization: `Bearer ${token}` } : {};

/** A short request for JSON. It throws a refusal in the provider's own words. */
export async function askProvider<Answer>(
  connection: Connection,
  url: string,
  answer: z.ZodType<Answer>,
  init: RequestInit = { headers: bearer(connection.apiKey) },
): Promise<Answer> {
  const { modelFetch } = await import("../model-fetch");
  const response = await modelFetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });
  const body: unknown = await response.json().catch(() => null);
  if (!response.ok) {
    const said = refusal.safeParse(body).data ?? response.statusText;
    throw explainRefusal({ status: response.status, said }, connection);
  }
  const parsed = answer.safeParse(body);
  if (parsed.success) return parsed.data;
  const hint = connection.kind === "compatible" ? "Its address usually ends in /v1." : "Check its address.";
  throw new ModelError(`${connection.id} did not answer with a list of models. ${hint}`);
}
