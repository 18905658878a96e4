import type { ArgsOf } from "@/lib/core/api/contract";
import type { ProjectContext } from "@/lib/core/api/operation";
import { AppError } from "@/lib/core/errors";
import { stageSchema } from "@/lib/swarms/schema";
import type * as contracts from "./contracts";
import { deliverReport, type Report } from "./deliver-report";
import { findRun } from "./find-run";
import { readGate, unmatched } from "./read-gate";
import { keepUnmatched } from "./waiting-reports";

export async function reportStage(
  { actor, project }: ProjectContext,
  input: ArgsOf<typeof contracts.reportStage>,
) {
  const report: Report = {
    projectId: project.id,
    swarm: input.swarm,
    stage: input.stage,
    task: input.task ?? null,
    platform: input.platform ?? null,
    text: input.text,
    context: [...new Set(input.context.map(withoutLocalPart))],
    reporterId: actor.userId,
    reporterName: actor.name,
  };
  const run = await findRun(report);
  if (run && (await deliverReport(run, report))) return readGate(project, run, report.stage);
  await keepUnmatched(project, report);
  return unmatched(project);
}

/** An absolute path says where things are on someone's machine, so only the file's name is kept of it. */
function withoutLocalPart(reported: string): string {
  const path = reported.replaceAll("\\", "/").replace(/^\.\//, "");
  return /^([/~]|\w:)/.test(path) ? path.replace(/.*\/(?=.)/, "") : path;
}

export async function receiveHook(context: ProjectContext, input: ArgsOf<typeof contracts.receiveHook>) {
  const { project, swarm, platform, agent_type: agent, last_assistant_message: text } = input;
  const stage = stageSchema.shape.id.safeParse(
    agent.startsWith(`${swarm}-`) && agent.slice(swarm.length + 1),
  ).data;
  if (!stage) throw new AppError("invalid", `agent_type: "${agent}" is not an agent of the swarm ${swarm}.`);
  // An agent that was interrupted has no last message.
  if (text) await reportStage(context, { project, swarm, stage, platform, text, context: [] });
  return {};
}
