import { z } from "zod";
import { query } from "@/lib/core/db/sql";
import { defineJob, enqueue, handle, type JobHandler } from "@/lib/core/jobs/queue";
import { today } from "@/lib/core/text";
import { watchDecision } from "@/lib/projects/tasks/summarise-decision";
import { dueKey } from "@/lib/tfw/revisit";
import { remindOwner } from "./remind-owner";

/** Hourly and by state, so that a board which was switched off on the day catches up. */
const findDueDecisions = defineJob({ name: "findDueDecisions", payload: z.object({}), cron: "7 * * * *" });

export const jobs: JobHandler[] = [
  handle(watchDecision, ({ task }) => remindOwner(task)),
  handle(findDueDecisions, async () => {
    const due = await query<{ id: string }>`
      SELECT id FROM "Task" WHERE headline ->> 'revisitOn' <= ${today()}
        AND NOT (${dueKey("")}::text || (headline ->> 'revisitOn')) = ANY("toldReasons")`;
    for (const { id } of due) await enqueue(watchDecision, { task: id });
  }),
];
