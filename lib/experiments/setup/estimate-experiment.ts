import type { UseCase } from "@/lib/core/api/operation";
import { costOf, UNKNOWN_PROFILE, type ModelProfile } from "@/lib/models/call/types";
import { profileOf } from "@/lib/models/model-profile";
import type { Flow } from "@/lib/runs/events";
import { itemsGiven } from "@/lib/runs/machine/list-items";
import { runnerOf } from "@/lib/runs/runners";
import { composeStage } from "@/lib/swarms/compose/compose-stage";
import { estimateTokens } from "@/lib/swarms/compose/measure";
import type { Message } from "@/lib/swarms/compose/types";
import { resolveStages } from "@/lib/swarms/stages";
import type * as contracts from "../contracts";
import { briefOf, judgePrompt } from "../judging/judge-prompt";
import { contrastsOf } from "../plan";
import type { Estimate, Spend } from "../schemas";
import { times, totalOf } from "../spend";
import { describeSensitivity } from "../statistics/describe";
import { sensitivity } from "../statistics/power";
import { sum } from "../statistics/sum";
import { warningsOf } from "./plan-warnings";
import { prepareExperiment, type Prepared, type Setup } from "./prepare-experiment";

/** The tokens that a model is assumed to write in one stage. */
const STAGE_TOKENS = 1500;
const VERDICT_TOKENS = 300;
/** The entries that a list is assumed to have, if a stage has yet to write it. */
const LISTED_ITEMS = 5;

const standIn = (name: string) => name.padEnd(4 * STAGE_TOKENS, ".");

type Profiles = Map<string, ModelProfile>;

const call = (profile: ModelProfile | undefined, input: number, output: number): Spend => ({
  tokens: input + output,
  cost: costOf({ input, cached: 0, output }, profile ?? UNKNOWN_PROFILE),
});

/**
 * The real prompts, with stand-ins for the replies. A deep stage is taken to use all its loops, a `repeat` all its
 * rounds, and every branch to run.
 */
function estimateRun({ snapshot, options, stages, sources }: Setup, profiles: Profiles): Spend {
  const { swarm, material } = snapshot;
  const agentsOf = ({ each }: Flow) =>
    each ? (itemsGiven(each, snapshot, options)?.length ?? LISTED_ITEMS) : 1;
  const roundsOf = ({ loop }: Flow) => stages.find(({ id }) => id === loop)?.flow.repeat?.max ?? 1;
  const outputs = Object.fromEntries(stages.map(({ id, flow }) => [id, standIn(id).repeat(agentsOf(flow))]));
  const definitions = resolveStages(swarm);
  let history: Message[] = [];
  const calls = stages.flatMap(({ id, agent, model, flow }) => {
    const stage = definitions.find((definition) => definition.id === id);
    if (!stage) return [];
    const { settings, placement } = options;
    const { system, messages } = composeStage({
      settings,
      placement,
      swarm,
      stage,
      material,
      outputs,
      history,
      sources,
      item: stage.each === "sources" ? sources[0]?.id : undefined,
    });
    if (agent === "coordinator" && !flow.each)
      history = [...messages, { role: "assistant", content: standIn(id) }];
    const input = sum([system, ...messages.map(({ content }) => content)].map(estimateTokens));
    const loops = stage.checklist.length ? settings.limits.loops : 1;
    // Each further loop is sent one more reply, and a later round its last draft and the objection.
    const inputs = range(roundsOf(flow)).flatMap((round) =>
      range(loops).map((loop) => input + (loop + (round ? 2 : 0)) * STAGE_TOKENS),
    );
    return inputs.map((tokens) => times(call(profiles.get(model), tokens, STAGE_TOKENS), agentsOf(flow)));
  });
  return totalOf(calls);
}

const range = (length: number) => Array.from({ length }, (_, index) => index);

export async function estimateOf({ plan, setups }: Prepared): Promise<Estimate> {
  const profiles: Profiles = new Map();
  for (const model of new Set(setups.flatMap(({ stages }) => stages.map((stage) => stage.model))))
    profiles.set(model, (await runnerOf(model).profile?.(model)) ?? UNKNOWN_PROFILE);
  for (const judge of plan.judges) profiles.set(judge, await profileOf(judge));

  const oneTrial = totalOf(setups.map((setup) => estimateRun(setup, profiles)));
  const verdicts = setups
    .filter(({ arm }) => arm === 0)
    .map(({ snapshot }) =>
      estimateTokens(
        judgePrompt(plan.rubric, briefOf(snapshot.material, plan.items), standIn("A"), standIn("B")),
      ),
    )
    .flatMap((input) => plan.judges.map((judge) => call(profiles.get(judge), input, VERDICT_TOKENS)));
  const bothOrders = 2 * contrastsOf(plan).length * plan.trials;
  return {
    ...totalOf([times(oneTrial, plan.trials), times(totalOf(verdicts), bothOrders)]),
    runs: setups.length * plan.trials,
    judgeCalls: verdicts.length * bothOrders,
    perRun: times(oneTrial, 1 / setups.length),
  };
}

export const estimateExperiment: UseCase<typeof contracts.estimateExperiment> = async (caller, input) => {
  const prepared = await prepareExperiment(caller, input);
  const reach = sensitivity({
    tasks: input.tasks.length,
    trials: input.trials,
    contrasts: contrastsOf(input).length,
  });
  return {
    ...(await estimateOf(prepared)),
    sensitivity: describeSensitivity(reach),
    smallestWinRate: reach.smallestWinRate,
    warnings: warningsOf(prepared),
  };
};
