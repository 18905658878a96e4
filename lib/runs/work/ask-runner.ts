import { LimitReached, ModelError } from "@/lib/models/call/model-error";
import type { ModelProfile } from "@/lib/models/call/types";
import { queriesOf } from "@/lib/swarms/compose/evidence/best-passages";
import { stageFilePath } from "@/lib/swarms/kinds";
import { resolveStages } from "@/lib/swarms/stages";
import { Allowance } from "../tools/allowance";
import type { Flag } from "../events";
import type { LiveOutput } from "../log/live-output";
import type { Attempt } from "../machine/attempts";
import { withEvidence, type Expected } from "../machine/check-output";
import { tokensOf } from "@/lib/swarms/compose/measure";
import type { Prompt } from "../machine/prompts";
import type { Reply } from "../machine/replies";
import { loadEarlier, type Answer } from "../machine/steps";
import { tidyReply } from "../machine/tidy-reply";
import { runnerOf } from "../runners";
import type { StageCall } from "../runners/runner";
import { REHEARSAL } from "../stand-ins";
import { assertFits } from "./assert-fits";
import { clearCalls } from "./clear-calls";
import type { Journal } from "./journal";
import type { Lease } from "./lease";
import type { Meter } from "./meter";
import type { PutOffFiles } from "./put-off-files";
import type { RunRow } from "../run-row";
import { checkEvidence } from "../sources/check-evidence";
import { webAddress } from "@/lib/sources/address";
import { offload } from "../thread";

const TRUNCATED: Flag = { kind: "truncated", message: "The reply was cut off by the model's token limit." };

export interface Work {
  attempt: Attempt;
  prompt: Prompt;
  run: RunRow;
  expected: Expected;
  /** Whether it is known that no budget applied when the attempt started. */
  isUnlimited: boolean;
  model: string;
  profile: ModelProfile;
}

interface Means {
  meter: Meter;
  live: LiveOutput;
  journal: Journal;
  files: PutOffFiles;
  signal: AbortSignal;
}

/** Gets the attempt's reply, outside any transaction: from its runner, unless a worker stored it and then died. */
export async function askRunner(
  lease: Lease,
  work: Work,
  { meter, live, journal, files, signal }: Means,
): Promise<Reply> {
  const { attempt, prompt, run, expected, model, profile } = work;
  const { swarm, material } = expected.snapshot;
  const allowance = new Allowance(expected.options.settings.limits, attempt.progress.used);
  const earlier = await loadEarlier(attempt);
  const item = run.stages.find(({ id }) => id === attempt.stageId)?.itemLabel ?? undefined;
  let streamed = "";
  const call: StageCall = {
    stage: attempt.stageId,
    tools: expected.definition.tools,
    searches: expected.options.searches?.[model],
    within: expected.options.settings.within,
    queries: queriesOf({ stage: expected.definition, material, item }),
    withheld: resolveStages(swarm).map((stage) => stageFilePath(swarm, material, stage)),
    run,
    model,
    profile,
    system: prompt.system,
    messages: prompt.messages,
    allowance,
    signal,
    earlier,
    emit(event) {
      if (event.type === "output") streamed += event.text;
      live.emit(event);
    },
    spend: (usage, cost) => meter.add(usage, cost),
    store: (step) => journal.add(step, allowance).then(() => files.write()),
    beforeNextCall: clearCalls(lease, work, meter, signal),
  };

  async function ask(): Promise<Answer> {
    signal.throwIfAborted();
    assertFits(model, profile, tokensOf(prompt), prompt.context);
    const runner = runnerOf(model);
    // A runner that stores no steps gives no notice before its agent uses a tool.
    if (!runner.resumes) await files.write();
    const reply = (await runner.run?.(call)) ?? { text: "" };
    const answer: Answer = { kind: "answer", model, reply };
    journal.addAnswer(answer);
    return answer;
  }

  function showAgain(answer: Answer): Answer {
    const calls = earlier.steps.flatMap((step) => (step.kind === "result" ? step.call : []));
    if (calls.length) call.emit({ type: "attempt.resumed", calls });
    call.emit({ type: "output", text: answer.reply.text });
    return answer;
  }

  const { reply, model: writer } = earlier.answer ? showAgain(earlier.answer) : await ask();
  const output = tidyReply(reply.text);
  if (!output.trim())
    throw reply.truncated
      ? new LimitReached("The reply was empty.")
      : new ModelError("The reply was empty.", {});
  // The stage may have fetched the run's first page since `run` was read.
  const hasFetched = allowance.used.files.some((file) => webAddress(file));
  const evidence = await checkEvidence(
    { ...run, has: { ...run.has, pages: run.has.pages || hasFetched } },
    output,
  );
  return {
    output,
    writtenBy: writer === REHEARSAL ? [] : [writer],
    unsent: output !== streamed,
    check: withEvidence(await offload(output.length).checkOutput(expected, output), evidence),
    flags: [...(reply.truncated ? [TRUNCATED] : []), ...(reply.flags ?? [])],
    used: allowance.used,
  };
}
