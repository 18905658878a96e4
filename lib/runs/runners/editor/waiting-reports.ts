import { recordActivity } from "@/lib/accounts/record-activity";
import { toPage, type ArgsOf } from "@/lib/core/api/contract";
import type { ProjectContext } from "@/lib/core/api/operation";
import { SYSTEM } from "@/lib/core/actor";
import { db, transaction } from "@/lib/core/db/client";
import type { Project } from "@/lib/core/db/generated/client";
import { AppError } from "@/lib/core/errors";
import { peopleOf } from "@/lib/accounts/audience";
import { routes } from "@/lib/core/routes";
import { readRunRows } from "@/lib/runs/run-row";
import type { Platform } from "@/lib/swarms/schema";
import { stageTitle } from "@/lib/swarms/stages";
import type * as contracts from "./contracts";
import type { Report } from "./deliver-report";
import { isYetToBegin } from "./find-instance";

const MAX_WAITING = 200;
const UNMATCHED = "report.unmatched";

/** Keeps a report that matches no run, and tells its reporter and the owners. */
export function keepUnmatched(project: Project, report: Report): Promise<void> {
  const { projectId, swarm, stage, item, text, task, reporterId, reporterName } = report;
  return transaction(async () => {
    const twin = await db().outsideReport.findFirst({
      where: { projectId, swarm, stage, item, text },
      select: { id: true },
    });
    if (twin) return;
    // Reports that a run holds have a limit of their own.
    if ((await db().outsideReport.count({ where: { projectId, runId: null } })) >= MAX_WAITING)
      throw new AppError(
        "rate_limited",
        `${MAX_WAITING} reports wait in this project already. Attach or discard some.`,
      );
    const { id } = await db().outsideReport.create({ data: report, select: { id: true } });
    const people = await peopleOf(project, "editor");
    await recordActivity(SYSTEM, {
      type: UNMATCHED,
      summary: `has no run for ${reporterName}'s report of ${stageTitle(stage)}${task ? ` in ${task}` : ""}`,
      href: routes.reports(project.slug),
      projectId,
      recipients: people
        .filter((person) => person.id === reporterId || person.role === "owner")
        .map((person) => person.id),
      data: { report: id },
    });
  });
}

export async function listReports(
  { project }: ProjectContext,
  { cursor, limit }: ArgsOf<typeof contracts.listReports>,
) {
  const rows = await db().outsideReport.findMany({
    where: { projectId: project.id, id: { lt: cursor } },
    omit: { text: true, context: true },
    orderBy: { id: "desc" },
    take: limit + 1,
  });
  const runs = await readRunRows([...new Set(rows.flatMap(({ runId }) => runId ?? []))]);
  const reports = rows.map((row) => ({
    ...row,
    platform: row.platform as Platform | null,
    run:
      runs.find((run) => run.id === row.runId && !run.endedAt && isYetToBegin(run.stages, row.stage))?.id ??
      null,
  }));
  return toPage(reports, limit, ({ id }) => id);
}

export async function requireReport({ project }: ProjectContext, { report: id }: { report: string }) {
  const report = await db().outsideReport.findFirst({ where: { id, projectId: project.id } });
  if (report) return report;
  throw new AppError("not_found", "This report is gone: a run has taken it, or someone discarded it.");
}

/** Along with its place in people's inboxes. */
export async function removeReport(id: string): Promise<void> {
  await db().outsideReport.deleteMany({ where: { id } });
  await db().inboxItem.deleteMany({
    where: { type: UNMATCHED, activityId: { in: await announcementsOf(id) } },
  });
}

async function announcementsOf(report: string): Promise<number[]> {
  const where = { type: UNMATCHED, data: { path: ["report"], equals: report } };
  return (await db().activity.findMany({ where, select: { id: true } })).map(({ id }) => id);
}

export function discardReport(context: ProjectContext, input: { report: string }) {
  return transaction(async () => {
    const { id, projectId, stage, reporterName } = await requireReport(context, input);
    await removeReport(id);
    const summary = `discarded ${reporterName}'s report of ${stageTitle(stage)}`;
    await recordActivity(context.actor, { type: "report.discarded", summary, projectId });
    return {};
  });
}
