import { z } from "zod";
import { db } from "@/lib/core/db/client";
import type { Activity } from "@/lib/core/db/generated/client";

/** The parts of an activity's free-form data that notifications understand. */
const details = z.object({ excerpt: z.string().optional(), comment: z.string().optional() }).catch({});

const clip = (text?: string | null) => /^.{1,300}/su.exec(text ?? "")?.[0] ?? null;

/** Activities as people see them. That of a deleted project loses its link, and of a deleted comment its text. */
export async function describeActivities(rows: Activity[]) {
  const activities = rows.map((row) => ({ ...row, ...details.parse(row.data) }));
  const projects = await db().project.findMany({
    where: { id: { in: activities.flatMap(({ projectId }) => projectId ?? []) } },
    select: { id: true, slug: true, name: true },
  });
  const comments = await db().comment.findMany({
    where: { id: { in: activities.flatMap(({ comment }) => comment ?? []) } },
  });
  return activities.map((activity) => {
    const project = projects.find(({ id }) => id === activity.projectId) ?? null;
    const comment = comments.find(({ id }) => id === activity.comment);
    return {
      ...activity,
      project,
      href: activity.projectId && !project ? null : activity.href,
      excerpt: clip(comment ? comment.body || comment.suggestion : activity.excerpt),
    };
  });
}
