import type { Actor } from "../actor";
import type { Project } from "../db/generated/client";
import type { ArgsOf, Contract, ResultOf } from "./contract";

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
  /** A use case trusts its caller and its input, so only the server's `invoke`, which checks both, may call it. */
  useCase(context: Context & Partial<ProjectContext>, input: Record<string, unknown>): unknown;
}

/** Pairs a contract with the use case that fulfils it, and has the compiler check that they fit. */
export const implement = <C extends Contract>(contract: C, useCase: UseCase<C>): Operation => ({
  contract,
  useCase: useCase as Operation["useCase"],
});
