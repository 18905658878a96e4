import type { SubjectRef } from "@/lib/team/comments/contracts";
import { stageTitle } from "@/lib/swarms/stages";

/** What is commented on: a document, a stage's output or a hypothesis. */
export type Subject = SubjectRef & { project: string };

/** Leaves out the revision, so that what was typed outlives one. */
export const draftKeyOf = ({ project, path, run, stage, task, hypothesis }: Subject) =>
  [project, path, run, stage, task, hypothesis].filter(Boolean).join(":");

/** In words, for the list of drafts. */
export const nameOf = ({ path, stage, task, hypothesis }: Subject) =>
  path?.split("/").at(-1) ?? (stage ? stageTitle(stage) : `${hypothesis} of ${task}`);
