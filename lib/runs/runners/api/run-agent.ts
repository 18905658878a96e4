import { ToolsRefused } from "@/lib/models/call/model-error";
import { requireModel } from "@/lib/models/find-providers";
import type { Flag } from "@/lib/runs/events";
import { openTools } from "@/lib/runs/tools/open-tools";
import type { StageCall, StageReply } from "../runner";
import { Conversation } from "./conversation";
import { paidCalls } from "./paid-call";
import { ToolLoop } from "./tool-loop";

const NO_TOOLS = "The model cannot call tools, so it worked from its context alone.";

/** Runs a stage on a model API, going on from the steps that earlier attempts have stored. */
export async function runAgent(stage: StageCall): Promise<StageReply> {
  const model = await requireModel(stage.model);
  const ask = paidCalls(stage);
  const toolbox = await openTools({ ...stage, model, ask });
  try {
    const conversation = new Conversation(stage.model, stage.earlier.steps);
    const finished = conversation.calls.filter(({ result }) => result);
    if (finished.length) stage.emit({ type: "attempt.resumed", calls: finished.map(({ key }) => key) });
    for (const { name, input, result } of finished)
      if (result && !result.failed) await toolbox.recall(name, input, result.output, stage.earlier.since);

    const loop = new ToolLoop(stage, model, conversation, toolbox, ask);
    const problems = [...toolbox.problems];
    const reply = await loop.run(toolbox.tools).catch(async (error: unknown) => {
      if (!(error instanceof ToolsRefused)) throw error;
      problems.push(NO_TOOLS);
      const { sources, pages } = stage.run.has;
      if ((sources || pages) && !conversation.rounds.length) await loop.searchOnItsBehalf();
      return loop.run({});
    });
    for (const reason of stage.allowance.used.blocked ?? [])
      problems.push(`A search was blocked, so what the stage did not find may still exist. ${reason}`);
    const flags = problems.map((message): Flag => ({ kind: "tools", message }));
    return { ...reply, flags: [...flags, ...reply.flags] };
  } finally {
    await toolbox.close();
  }
}
