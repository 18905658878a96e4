import { inWords } from "@/lib/tfw/markdown/write";
import { composeSystemPrompt } from "../compose/system-prompt";
import { CAPABILITIES, choiceFor, hasTool, modelOn } from "../platforms";
import type { Platform } from "../schema";
import { stageTitle } from "../stages";
import { configurationOf, OBJECTIONS, runsSingle } from "./configurations";
import { cutToFit } from "./cut";
import { eachStage, type Rule, type Subject } from "./rule";

interface PlatformSubject extends Subject {
  platform: Platform;
}

function objectionsTo({ swarm, platform }: PlatformSubject): string[] {
  const { agent, mindset, rules } = choiceFor(swarm, platform);
  return [
    agent !== "custom" && OBJECTIONS[agent],
    mindset === "task" && OBJECTIONS.task,
    rules === "inherited" && CAPABILITIES[platform].defaults.rules !== "inherited" && OBJECTIONS.inherited,
  ].filter((objection) => objection !== false);
}

/** What one platform cannot do, or cannot be told. */
export const PLATFORM_RULES: Rule<PlatformSubject>[] = [
  {
    id: "configuration",
    severity: "error",
    check(subject) {
      const { swarm, platform } = subject;
      const objections = runsSingle(swarm, platform) ? [] : objectionsTo(subject);
      if (!objections.length) return [];
      const { title, defaults } = CAPABILITIES[platform];
      const row = configurationOf(swarm, platform);
      return [
        {
          message: `${row?.id ?? "This combination"} is eliminated on ${title}. ${row?.reason ?? objections.join(" ")}`,
          fix: `Use a custom agent with the Mindset as its system prompt and ${defaults.rules} rules`,
          edits: [{ path: ["platforms", platform] }],
        },
      ];
    },
  },
  {
    id: "prompt-too-long",
    severity: "error",
    check: eachStage((stage, { swarm, platform }) => {
      const { title, maxPromptCharacters } = CAPABILITIES[platform];
      if (maxPromptCharacters === undefined || runsSingle(swarm, platform) || stage.agent !== "fresh")
        return false;
      const excess = composeSystemPrompt(swarm, stage).text.length - maxPromptCharacters;
      const longer = stage.mindset.text.length > stage.instructions.length ? "directive" : "instructions";
      return (
        excess > 0 && {
          message: `${stageTitle(stage.id)}'s prompt is longer than the ${maxPromptCharacters} characters that ${title} accepts.`,
          fix: "Move the detail into a context file",
          ...cutToFit(stage, longer, excess, ({ length }) => length),
        }
      );
    }),
  },
  {
    id: "items-together",
    severity: "warning",
    check: eachStage(({ id, agent, each }, { swarm, platform }) => {
      if (!each || (agent === "fresh" && !runsSingle(swarm, platform))) return false;
      const message = `In a bundle, one conversation would take all the items of ${stageTitle(id)}, so each would see those before it.`;
      if (!CAPABILITIES[platform].spawns)
        return { message, fix: "Run it on the board, or on a platform that starts agents" };
      const isSingle = swarm.execution === "single";
      return {
        message,
        fix: isSingle ? "Set execution to multi, with a fresh agent for this stage" : "Give it a fresh agent",
        set: { agent: "fresh" },
        edits: isSingle ? [{ path: ["execution"], value: "multi" }] : [],
      };
    }),
  },
  {
    id: "tool",
    severity: "warning",
    check: eachStage(({ id, tools }, { platform }) => {
      const lacking = tools.filter((tool) => !hasTool(platform, tool));
      return (
        lacking.length > 0 && {
          message: `An agent on ${CAPABILITIES[platform].title} cannot be given ${inWords(lacking)}, so ${stageTitle(id)} would run without.`,
          fix: `Remove ${inWords(lacking)} from its tools`,
          set: { tools: tools.filter((tool) => !lacking.includes(tool)) },
        }
      );
    }),
  },
  {
    id: "model",
    severity: "warning",
    check: eachStage(({ id, agent, model }, { swarm, platform }) => {
      const ownAgent = agent === "fresh" && !runsSingle(swarm, platform);
      if (!model || (ownAgent && modelOn(platform, model))) return false;
      const { title } = CAPABILITIES[platform];
      return {
        message: `${ownAgent ? `An agent file for ${title} cannot name ${model}` : `On ${title} one conversation has one model`}, so ${stageTitle(id)} would use the session's model.`,
        fix: "Leave the stage's model unset",
        set: { model: undefined },
      };
    }),
  },
  {
    id: "no-rules",
    severity: "info",
    check: ({ swarm, stages, platform }) =>
      !runsSingle(swarm, platform) &&
      choiceFor(swarm, platform).rules === "explicit" &&
      stages.some(({ agent, context }) => agent === "fresh" && !context.length)
        ? [
            {
              message: `A fresh agent on ${CAPABILITIES[platform].title} reads only the project files that its prompt names, and the swarm names none.`,
              fix: "Add AGENTS.md to the context files",
              edits: [{ path: ["context"], value: ["AGENTS.md"] }],
            },
          ]
        : [],
  },
];
