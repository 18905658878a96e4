import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { PassThrough } from "node:stream";
import { env } from "@/lib/core/env";
import { LimitReached, ModelError } from "@/lib/models/call/model-error";
import type { Flag } from "@/lib/runs/events";
import type { StageCall, StageReply } from "../runner";
import type { Tool } from "@/lib/swarms/schema";
import { requireReadableFolder } from "@/lib/runs/tools/readable-folder";
import type { Message } from "@/lib/runs/schemas";
import { isLimited } from "@/lib/sources/search/scope";
import { environmentOf, findBinary, notInstalled } from "./installation";
import { jsonLines } from "./json-lines";
import { OWN_DEFAULT, READ_ONLY_TOOLS, type Program } from "./programs/program";
import { findSecretFiles } from "./secrets-on-disk";
import { Transcript, type Call } from "./transcript";

/** The program works in a new, empty folder. */
export const NO_FOLDER = "";

type ProgramCall = Call &
  Pick<StageCall, "model" | "system" | "messages" | "tools" | "searches" | "within" | "signal">;

/** Runs one attempt as one process. The call's `model` has no provider prefix. */
export async function runProgram(program: Program, call: ProgramCall, folder: string): Promise<StageReply> {
  const binary = findBinary(program);
  if (!binary) throw new ModelError(notInstalled(program));
  const variables = environmentOf(program);
  const scratch = await fs.mkdtemp(path.join(os.tmpdir(), "swarmboard-stage-"));
  try {
    const mindsetFile = path.join(scratch, "mindset.md");
    await fs.writeFile(mindsetFile, call.system);
    const tools = call.tools.filter((tool) => READ_ONLY_TOOLS.includes(tool) && !isClosed(tool, call));
    const cwd = folder === NO_FOLDER ? await emptyFolderIn(scratch) : requireReadableFolder(folder);
    const findSecrets = () => findSecretFiles(cwd, call.signal);
    const args = await program.argsFor({ mindsetFile, env: variables, tools, folder: cwd, findSecrets });
    const input = new PassThrough();
    const events = jsonLines({
      title: program.title,
      args: call.model === OWN_DEFAULT ? args : [...args, "--model", call.model],
      cwd,
      signal: call.signal,
      stallSeconds: env.stallSeconds() * program.patience,
      binary,
      env: variables,
      stdin: input,
    });
    const transcript = new Transcript(call);
    const task = asOneMessage(call.messages);
    await program.follow({ task, folder: cwd, input, events, transcript, allowance: call.allowance });
    const { flags = [], ...reply } = transcript.reply;
    return { ...reply, flags: [...flags, ...withheldTools(program, call), ...withheldSearch(program, call)] };
  } catch (error) {
    if (error instanceof LimitReached) throw new LimitReached(redact(error.message, variables));
    throw error instanceof ModelError ? new ModelError(redact(error.message, variables), error.retry) : error;
  } finally {
    await fs.rm(scratch, { recursive: true, force: true });
  }
}

const emptyFolderIn = async (parent: string) => fs.realpath(await fs.mkdtemp(path.join(parent, "work-")));

/** The program's own search is out of the board's sight, so it cannot be kept to sites and dates. */
const isClosed = (tool: Tool, { allowance: { used, limits }, within }: ProgramCall) =>
  tool === "web-search" && (used.searches >= limits.searches || isLimited(within));

/** A run that starts on the program is told so beforehand. One that is retried on it is not. */
function withheldSearch({ title }: Program, { tools, within, searches }: ProgramCall): Flag[] {
  const message = `The stage ran without web search, because ${title} cannot be kept to sites and dates.`;
  return tools.includes("web-search") && isLimited(within) && !searches ? [{ kind: "tools", message }] : [];
}

function withheldTools({ title }: Program, { tools }: ProgramCall): Flag[] {
  const withheld = tools.filter((tool) => !READ_ONLY_TOOLS.includes(tool));
  const message = `${title} runs read-only on the server, so the stage went without: ${withheld.join(", ")}.`;
  return withheld.length ? [{ kind: "tools", message }] : [];
}

/** An API may quote the key that it refuses. */
const redact = (message: string, env: Record<string, string>) =>
  Object.entries(env)
    .filter(([name, value]) => /KEY|TOKEN|SECRET|PASSWORD/i.test(name) && value)
    .reduce((text, [, value]) => text.replaceAll(value, "[key]"), message);

/** A CLI takes one message, so earlier turns go ahead of the last one as a transcript. */
function asOneMessage(messages: Message[]): string {
  const last = messages.at(-1)?.content ?? "";
  if (messages.length < 2) return last;
  const all = messages.map(({ content }) => content).join("");
  // A tag that no turn holds, so that none can pose as another.
  let tag = "turn";
  for (let number = 2; all.includes(`</${tag}>`); number++) tag = `turn${number}`;
  const turns = messages
    .slice(0, -1)
    .map(({ role, content }) => `<${tag} from="${role === "user" ? "user" : "you"}">\n${content}\n</${tag}>`);
  return ["This is our conversation so far.", ...turns, "This is the message to answer now.", last].join(
    "\n\n",
  );
}
