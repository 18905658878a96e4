import type { z } from "zod";
import { authorize, requireProject } from "@/lib/auth/access";
import type { Actor } from "@/lib/auth/actor";
import type { Project } from "@/lib/db/generated/client";
import { AppError } from "@/lib/errors";
import { pathFields, type ArgsOf, type Contract, type ResultOf } from "./contract";
import { explainIssue } from "./explain-issue";
import { once } from "./receipts";

export interface Context {
  actor: Actor;
  /** Aborted when the caller goes away or the server stops. */
  signal: AbortSignal;
}

/** For an operation under /projects/{project} or /runs/{run}. The actor is known to have access. */
export interface ProjectContext extends Context {
  project: Project;
}

export interface StreamEvent<Data = unknown> {
  id?: number;
  data: Data;
}

export interface Download {
  name: string;
  type: string;
  body: Uint8Array | string | ReadableStream<Uint8Array>;
}

type ContextOf<C extends Contract> =
  ArgsOf<C> extends { project: string } | { run: string } ? ProjectContext : Context;

/** A stream yields its events in batches, each of which goes out in one write. */
type Batches<C extends Contract> = AsyncIterable<StreamEvent<ResultOf<C>>[]>;

type Returned<C extends Contract> = {
  json: ResultOf<C>;
  stream: Batches<C>;
  download: Download;
}[C["kind"]];

export type UseCase<C extends Contract> = (
  context: ContextOf<C>,
  input: ArgsOf<C>,
) => Returned<C> | Promise<Returned<C>>;

export interface Operation {
  contract: Contract;
  /** Checks the caller's role, scope and access to the project, then the input, and only then does the work. */
  invoke(context: Context, input: Record<string, unknown>): Promise<unknown>;
}

export function implement<C extends Contract>(contract: C, useCase: UseCase<C>): Operation {
  return {
    contract,
    async invoke(context, input) {
      const project = await admit(context.actor, contract, input);
      const { requestId, ...args } = parseInput(contract.input, input);
      async function work() {
        const result = await useCase({ ...context, project } as ContextOf<C>, args as ArgsOf<C>);
        // Parsing drops undeclared fields, so a column added to a table never leaks by accident.
        return contract.kind === "json" ? contract.output.parse(result) : result;
      }
      return requestId ? once(context.actor, [contract.name, requestId, args], work) : work();
    },
  };
}

/** Refuses a caller who may not use the operation, and finds the project that it is about. */
export async function admit(actor: Actor, contract: Contract, input: Record<string, unknown>) {
  const field = pathFields(contract).find((name) => name === "project" || name === "run");
  authorize(actor, { role: contract.role, scope: contract.scope, inProject: field !== undefined });
  assertStorable(input);
  if (!field) return undefined;
  if (typeof input[field] !== "string") throw new AppError("invalid", `${field}: is required.`);
  const value = input[field];
  return requireProject(actor, field === "project" ? { project: value } : { run: value });
}

function parseInput(schema: z.ZodObject, input: unknown): Record<string, unknown> {
  const result = schema.safeParse(input, { error: explainIssue });
  if (result.success) return result.data;
  const issues = result.error.issues
    .slice(0, 20)
    .map(({ path, message }) => ({ field: path.join("."), message }));
  const lines = issues.slice(0, 3).map(({ field, message }) => (field ? `${field}: ${message}` : message));
  throw new AppError("invalid", lines.join("; "), { issues });
}

const MAX_NESTING = 32;

function assertStorable(value: unknown, path: string[] = []): void {
  if (path.length > MAX_NESTING)
    throw new AppError("invalid", `The input nests deeper than ${MAX_NESTING} levels.`);
  if (typeof value === "string" && /[\0\p{Surrogate}]/u.test(value))
    throw new AppError(
      "invalid",
      `${path.join(".")}: holds a NUL or half of a character, which cannot be stored.`,
    );
  if (value && typeof value === "object")
    for (const [key, child] of Object.entries(value)) assertStorable(child, [...path, key]);
}
