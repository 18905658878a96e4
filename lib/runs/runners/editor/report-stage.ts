import type { ArgsOf } from "@/lib/core/api/contract";
import type { ProjectContext } from "@/lib/core/api/operation";
import { AppError, isAppError } from "@/lib/core/errors";
import { stageSchema } from "@/lib/swarms/schema";
import type * as contracts from "./contracts";
import { deliverReport, type Report } from "./deliver-report";
import { findRun } from "./find-run";
import { readGate, unmatched } from "./read-gate";
import { keepUnmatched } from "./waiting-reports";

export async function reportStage(context: ProjectContext, input: ArgsOf<typeof contracts.reportStage>) {
  const { project } = context;
  const report = reportOf(context, input);
  const run = await findRun({ ...report, run: input.run });
  const { stage, isTaken } = run ? await deliverReport(run, report) : { stage: undefined, isTaken: false };
  if (!isTaken) await keepUnmatched(project, report);
  const gate = run && stage ? await readGate(project, run, stage) : undefined;
  // Any other state would be that of an output which is not this one.
  return gate && (isTaken || gate.state === "skipped") ? gate : unmatched(project);
}

const reportOf = (
  { actor, project }: ProjectContext,
  input: ArgsOf<typeof contracts.reportStage>,
): Report => ({
  projectId: project.id,
  swarm: input.swarm,
  stage: input.stage,
  item: input.item ?? null,
  task: input.task ?? null,
  platform: input.platform ?? null,
  text: input.text,
  context: [...new Set(input.context.map(withoutLocalPart))],
  reporterId: actor.userId,
  reporterName: actor.name,
});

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
  if (!text) return {};
  const reported = { project, swarm, stage, platform, text, context: [] };
  // A bundle from before the stage had items or rounds still hooks it, and nobody reads a hook's refusal.
  await reportStage(context, reported).catch((error: unknown) => {
    if (!isAppError(error) || error.code !== "invalid") throw error;
    return keepUnmatched(context.project, reportOf(context, reported));
  });
  return {};
}
