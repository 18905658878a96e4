import { composeSystemPrompt } from "../compose/system-prompt";
import { modelOn } from "../platforms";
import type { Platform, Swarm } from "../schema";
import { agentName, resolveStages, stageOrder, stageTitle, type ResolvedStage } from "../stages";
import { builtInTemplate } from "../templates";
import type { Board } from "./board";
import { layoutOf } from "./layout";
import { TARGETS } from "./targets";
import type { Entry, StageAgent, Target } from "./targets/target";

export interface PlannedStage extends ResolvedStage {
  prompt: string;
  template?: string;
  /** Set when the stage runs as an agent of its own on this platform. */
  spawned?: StageAgent;
}

/** A swarm as it will run on one platform: what every page of a bundle is written from. */
export interface Plan {
  swarm: Swarm;
  platform: Platform;
  target: Target;
  entry: Entry;
  layout: ReturnType<typeof layoutOf>;
  /** In running order: each stage comes after its inputs. */
  stages: PlannedStage[];
  agents: StageAgent[];
  board?: Board;
}

export function planBundle(swarm: Swarm, platform: Platform, board?: Board): Plan {
  const target = TARGETS[platform];
  const layout = layoutOf(swarm.name);
  const spawns = target.agents !== undefined && swarm.execution !== "single";

  const stages = stageOrder(resolveStages(swarm)).map((stage): PlannedStage => {
    const prompt = composeSystemPrompt(swarm, stage).text;
    const planned = { ...stage, prompt, template: builtInTemplate(swarm.kind, stage) };
    if (!spawns || stage.agent !== "fresh") return planned;
    const spawned: StageAgent = {
      name: agentName(swarm, stage),
      description: `${stageTitle(stage.id)} stage of the ${swarm.name} swarm. Use only when its coordinator asks.`,
      prompt,
      card: layout.card(stage.id),
      tools: stage.tools,
      model: stage.model && modelOn(platform, stage.model),
    };
    return { ...planned, spawned };
  });

  const agents = stages.flatMap(({ spawned }) => spawned ?? []);
  return { swarm, platform, target, entry: target.entry(swarm.name), layout, stages, agents, board };
}
