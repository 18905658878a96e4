import type { Writable } from "node:stream";
import { ModelError } from "@/lib/models/call/model-error";
import type { Tool } from "@/lib/swarms/schema";
import type { Allowance } from "@/lib/runs/tools/allowance";
import type { ProgramId } from "../contracts";
import type { Transcript } from "../transcript";

/** Leaves the choice of model to the program's own settings. */
export const OWN_DEFAULT = "default";

/** Search runs at the provider. A fetch would run here, out of reach of the board's rules for addresses. */
export const READ_ONLY_TOOLS: Tool[] = ["read", "search", "web-search"];

interface Assignment {
  /** Holds the system prompt. */
  mindsetFile: string;
  /** The stage's read-only tools. */
  tools: Tool[];
  env: Record<string, string>;
  folder: string;
  /** Lists the working folder's env and key files. It reads the whole folder. */
  findSecrets(): Promise<string[]>;
}

/** A process that has been started, and has not been given its task yet. */
interface Session {
  task: string;
  folder: string;
  input: Writable;
  events: AsyncIterable<unknown>;
  transcript: Transcript;
  allowance: Allowance;
}

/** An agent CLI that can run one stage, read-only and without a terminal. */
export interface Program {
  id: ProgramId;
  title: string;
  command: string;
  /** Whether it can be kept from reading outside its working folder. */
  confined: boolean;
  /** Names to suggest. Any other is passed on as well. */
  models: string[];
  /** How many times longer than a streaming API it may stay silent. */
  patience: number;
  argsFor(assignment: Assignment): string[] | Promise<string[]>;
  /** Sends the program its task, reads its events to the end, and throws a ModelError if they report a failure. */
  follow(session: Session): Promise<void>;
}

interface Failure {
  said: string;
  /** The status with which the program's API answered, if it is known. */
  status?: number | null;
  /** The command that signs the program in. */
  login: string;
}

export function explainFailure(title: string, { said, status, login }: Failure): ModelError {
  const quoted = `${title} said: ${said.slice(0, 1000)}`;
  if (status === 401 || status === 403)
    return new ModelError(
      `Sign in on the server with \`${login}\`, as the user that runs swarmboard. ${quoted}`,
    );
  if (status === 404) return new ModelError(`Check the model's name. ${quoted}`);
  const mayPass = !status || status >= 500 || [408, 409, 429].includes(status);
  return new ModelError(quoted, mayPass ? {} : undefined);
}
