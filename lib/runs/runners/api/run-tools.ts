import { messageOf } from "@/lib/core/errors";
import { mustWait } from "@/lib/runs/machine/allot";
import type { ToolResult } from "@/lib/runs/machine/steps";
import type { Toolbox } from "@/lib/runs/tools/open-tools";
import type { StageCall } from "../runner";
import type { Call } from "./conversation";

const OUTCOME_UNKNOWN =
  "The call was sent, and the stage was interrupted before its answer came. It may have taken effect, so it was not sent again.";

const MOST_AT_ONCE = 8;

/** Executes a step's tool calls. Those that only read run at once, and any other keeps its place in the order. */
export async function runTools(stage: StageCall, toolbox: Toolbox, calls: Call[]): Promise<ToolResult[]> {
  const results: ToolResult[] = [];
  while (results.length < calls.length) {
    const next = calls.slice(results.length, results.length + MOST_AT_ONCE);
    const writing = next.findIndex(({ name }) => toolbox.mayWrite(name));
    const together = writing < 0 ? next : next.slice(0, writing || 1);
    const running = together.map((call) => runTool(stage, toolbox, call));
    // If one has to wait, the others still store what they have paid for.
    await Promise.allSettled(running);
    results.push(...(await Promise.all(running)));
  }
  return results;
}

/** Executes one tool call and stores its result. Whatever the agent can work around is a result too. */
async function runTool(stage: StageCall, toolbox: Toolbox, call: Call): Promise<ToolResult> {
  const input = JSON.stringify(call.input ?? {});
  stage.emit({ type: "tool.called", call: call.key, tool: call.name || "(no name)", input });
  const result: ToolResult = { kind: "result", call: call.key, ...(await outcomeOf(stage, toolbox, call)) };
  await stage.store(result);
  return result;
}

async function outcomeOf({ signal, store }: StageCall, toolbox: Toolbox, call: Call) {
  const { key, name, input, problem, isBegun } = call;
  const execute = toolbox.tools[name]?.execute;
  if (isBegun) return { output: OUTCOME_UNKNOWN, failed: true };
  if (problem || !execute) return { output: problem ?? "This tool is no longer on offer.", failed: true };
  signal.throwIfAborted();
  if (toolbox.mayHaveEffects(name)) await store({ kind: "begun", call: key });
  try {
    const output: unknown = await execute(input, { toolCallId: key, messages: [], abortSignal: signal });
    return { output: String(output), failed: false };
  } catch (error) {
    // A search is a model call. If that has to wait, the stage waits with it.
    if (mustWait(error) || signal.aborted) throw error;
    return { output: messageOf(error), failed: true };
  }
}
