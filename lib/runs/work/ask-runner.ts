import { LimitReached, ModelError } from "@/lib/models/call/model-error";
import type { ModelProfile } from "@/lib/models/call/types";
import { stageFilePath } from "@/lib/swarms/kinds";
import { resolveStages } from "@/lib/swarms/stages";
import { Allowance } from "../tools/allowance";
import type { Flag } from "../events";
import type { LiveOutput } from "../log/live-output";
import type { Attempt } from "../machine/attempts";
import { overBudget } from "../machine/budget";
import { checkOutput, type Expected } from "../machine/check-output";
import { tokensOf } from "@/lib/swarms/compose/measure";
import type { Prompt } from "../machine/prompts";
import type { Reply } from "../machine/replies";
import { saveSpent } from "../machine/spent";
import { tidyReply } from "../machine/tidy-reply";
import { runnerOf } from "../runners";
import { REHEARSAL } from "../schemas";
import { assertFits } from "./assert-fits";
import type { Lease } from "./lease";
import type { Meter } from "./meter";

const TRUNCATED: Flag = { kind: "truncated", message: "The reply was cut off by the model's token limit." };

export class OverBudget extends Error {}

export interface Work {
  attempt: Attempt;
  prompt: Prompt;
  projectId: string;
  expected: Expected;
  model: string;
  profile: ModelProfile;
}

/** Gets the attempt's reply from its runner, outside any transaction. */
export async function askRunner(
  lease: Lease,
  { attempt, prompt, projectId, expected, model, profile }: Work,
  { meter, live, signal }: { meter: Meter; live: LiveOutput; signal: AbortSignal },
): Promise<Reply> {
  const { system, messages } = prompt;
  const { swarm, material } = expected.snapshot;
  const allowance = new Allowance(expected.options.settings.limits, attempt.progress.used);
  let streamed = "";
  signal.throwIfAborted();
  assertFits(model, profile, tokensOf(prompt), prompt.context);
  const reply = await runnerOf(model).run?.({
    runId: attempt.runId,
    stage: attempt.stageId,
    tools: expected.definition.tools,
    withheld: resolveStages(swarm).map((stage) => stageFilePath(swarm, material, stage)),
    projectId,
    model,
    profile,
    system,
    messages,
    allowance,
    signal,
    emit(event) {
      if (event.type === "output") streamed += event.text;
      live.emit(event);
    },
    spend: (usage, cost) => meter.add(usage, cost),
    async beforeNextCall(tokens) {
      assertFits(model, profile, tokens);
      const short = await lease.whileOpen(async ({ run, attempt }) => {
        await saveSpent(run, attempt, meter.spent);
        return overBudget(run.row, tokens, profile);
      });
      signal.throwIfAborted();
      if (short) throw new OverBudget(short);
    },
  });
  const output = tidyReply(reply?.text ?? "");
  if (!output.trim())
    throw reply?.truncated
      ? new LimitReached("The reply was empty.")
      : new ModelError("The reply was empty.", {});
  return {
    output,
    writtenBy: model === REHEARSAL ? [] : [model],
    unsent: output !== streamed,
    check: checkOutput(expected, output),
    flags: [...(reply?.truncated ? [TRUNCATED] : []), ...(reply?.flags ?? [])],
    used: allowance.used,
  };
}
