import type { ToolSet } from "ai";
import { ToolsRefused } from "@/lib/models/call/model-error";
import { isBegun, streamReply, type Reply } from "@/lib/models/call/stream-reply";
import type { Model, Usage } from "@/lib/models/call/types";
import { requireModel } from "@/lib/models/find-providers";
import { estimateTokens, tokensOf } from "@/lib/swarms/compose/measure";
import { openTools } from "@/lib/runs/tools/open-tools";
import type { Flag } from "@/lib/runs/events";
import type { StageCall, StageReply } from "../runner";

const NO_TOOLS: Flag = {
  kind: "tools",
  message: "The model cannot call tools, so it worked from its context alone.",
};

const UNCONFIRMED: Flag = {
  kind: "model",
  message: "The server did not say why the reply ended. Check that it is whole.",
};

export async function callModel(call: StageCall): Promise<StageReply> {
  const model = await requireModel(call.model);
  const { tools, problems, close } = await openTools({ ...call, model });
  try {
    const flags = problems.map((message): Flag => ({ kind: "tools", message }));
    return await converse(call, model, tools, flags).catch((error: unknown) => {
      if (error instanceof ToolsRefused) return converse(call, model, {}, [NO_TOOLS]);
      throw error;
    });
  } finally {
    await close();
  }
}

async function converse(call: StageCall, model: Model, tools: ToolSet, flags: Flag[]): Promise<StageReply> {
  const { system, messages, signal, emit } = call;
  const hasTools = Object.keys(tools).length > 0;
  const usages: Usage[] = [];
  // A budget has to hold on a server that counts nothing, too. This is the input of its last call.
  let uncounted = 0;
  const estimate = (output = "") => {
    if (uncounted) call.spend({ input: uncounted, cached: 0, output: estimateTokens(output) });
  };
  const reply = await streamReply({
    model,
    system,
    messages,
    signal,
    emit,
    ...(hasTools && { tools, steps: call.allowance.limits.steps }),
    maxOutput: call.profile.maxOutput,
    async beforeCall(sent) {
      const steps = sent.slice(messages.length);
      estimate();
      uncounted = tokensOf(call) + (steps.length && estimateTokens(JSON.stringify(steps)));
      if (steps.length) await call.beforeNextCall(uncounted);
    },
    async afterCall(usage) {
      uncounted = 0;
      usages.push(usage);
      call.spend(usage);
    },
  });
  estimate(reply.text);
  return {
    text: fileIn(reply),
    truncated: reply.truncated,
    flags: [...flags, ...(reply.unconfirmed ? [UNCONFIRMED] : []), ...cutPrompt(usages[0], tokensOf(call))],
  };
}

/** The stage's file in a reply. Text before the last tool call is dropped, unless the file began there. */
function fileIn({ text, lastStep }: Reply): string {
  const last = text.slice(lastStep && lastStep + "\n\n".length);
  return isBegun(text.slice(0, lastStep)) && !/^\s*# /.test(last) ? text : last;
}

/** A local server may drop what does not fit its window without saying so. Its count gives it away. */
function cutPrompt(usage: Usage | undefined, estimate: number): Flag[] {
  const counted = usage ? usage.input + usage.cached : 0;
  if (counted < 1000 || counted > estimate * 0.4) return [];
  const message = `The server counted ${counted} tokens of a prompt of about ${estimate}, so it may have cut it. Give the model a larger context window there.`;
  return [{ kind: "context", message }];
}
