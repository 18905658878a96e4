import { db } from "@/lib/core/db/client";
import type { Project } from "@/lib/core/db/generated/client";
import { env } from "@/lib/core/env";
import { routes } from "@/lib/core/routes";
import { latestAttempt } from "@/lib/runs/machine/attempts";
import { resolveTexts } from "@/lib/runs/stored-text";
import type { GateState } from "./contracts";

export const unmatched = ({ slug }: Project): GateState => ({
  state: "unmatched",
  run: null,
  link: env.publicUrl() + routes.reports(slug),
});

/** A stage's state, in the terms of the coordinator that waits for it. */
export async function readGate(project: Project, runId: string, id: string): Promise<GateState> {
  const stage = await db().runStage.findUniqueOrThrow({ where: { runId_id: { runId, id } } });
  const where = { run: runId, link: env.publicUrl() + routes.run(project.slug, runId, id) };
  if (stage.status === "done") return { ...where, state: "approved", text: stage.file ?? "" };
  if (stage.waitingFor === "gate" || stage.waitingFor === "file") return { ...where, state: "waiting" };
  if (stage.status === "queued") {
    const held = await db().outsideReport.count({ where: { runId, stage: id } });
    return { ...where, state: held ? "waiting" : "unreported" };
  }
  if (stage.waitingFor !== "reply") return unmatched(project);
  const { reason, prompt } = await latestAttempt(stage);
  if (reason !== "revision") return { ...where, state: "unreported" };
  return {
    ...where,
    state: "revise",
    note: (await resolveTexts<string>(prompt?.messages.at(-1)?.content ?? "")).value,
  };
}
