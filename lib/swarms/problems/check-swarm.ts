import { AppError } from "@/lib/core/errors";
import { CAPABILITIES, type Evidence } from "../platforms";
import type { Platform, Swarm } from "../schema";
import { resolveStages } from "../stages";
import { BRANCH_RULES } from "./branch-rules";
import { configurationOf } from "./configurations";
import { FLOW_RULES } from "./flow-rules";
import { GRAPH_RULES } from "./graph-rules";
import { METHOD_RULES } from "./method-rules";
import { PLATFORM_RULES } from "./platform-rules";
import { FORMAT, METHOD, SEVERITIES, type Problem, type Rule } from "./rule";

interface SwarmCheck {
  /** C1 to C9; null for a combination outside that table. */
  configuration: string | null;
  problems: Problem[];
}

const apply = <Input>(rules: Rule<Input>[], input: Input, evidence: Evidence): Problem[] =>
  rules.flatMap(({ id, severity, check }) =>
    check(input).map((complaint) => ({ rule: id, severity, ...complaint, evidence })),
  );

export const gravestFirst = (problems: Problem[]) =>
  problems.toSorted((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));

/** What is wrong wherever the swarm runs. */
export function generalProblems(swarm: Swarm): Problem[] {
  const subject = { swarm, stages: resolveStages(swarm) };
  return [
    ...apply([...GRAPH_RULES, ...FLOW_RULES, ...BRANCH_RULES], subject, FORMAT),
    ...apply(METHOD_RULES, subject, METHOD),
  ];
}

export function platformProblems(swarm: Swarm, platform: Platform): Problem[] {
  const subject = { swarm, stages: resolveStages(swarm), platform };
  return apply(PLATFORM_RULES, subject, CAPABILITIES[platform].evidence).map((found) => ({
    ...found,
    platform,
  }));
}

/** A swarm with an error among these problems must not be exported to the platform. */
export function checkSwarm(swarm: Swarm, platform: Platform): SwarmCheck {
  return {
    configuration: configurationOf(swarm, platform)?.id ?? null,
    problems: gravestFirst([...generalProblems(swarm), ...platformProblems(swarm, platform)]),
  };
}

/** Refuses a swarm that the board cannot run. What a platform would make of it does not matter here. */
export function assertRunnable(swarm: Swarm): void {
  const problems = generalProblems(swarm).filter(({ severity }) => severity === "error");
  const reasons = problems.map(({ message, fix }) => `${message} ${fix}.`).join(" ");
  if (problems.length)
    throw new AppError("invalid", `The swarm ${swarm.name} cannot run. ${reasons}`, { findings: problems });
}
