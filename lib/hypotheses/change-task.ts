import { recordActivity } from "@/lib/activity/record-activity";
import type { ProjectContext } from "@/lib/api/operation";
import { findDocument } from "@/lib/documents/read-documents";
import { lockingDocuments, writeDocuments } from "@/lib/documents/write-documents";
import { AppError } from "@/lib/errors";
import { routes } from "@/lib/routes";
import { loadTask, type LoadedTask } from "@/lib/tasks/load-task";
import { folderOf, placeNewTask, today } from "@/lib/tasks/new-task-files";
import { capitalised } from "@/lib/text";
import { setHypothesis, type HypothesisChange } from "@/lib/tfw/edit/hypotheses";
import { newHl } from "@/lib/tfw/edit/new-hl";
import { normaliseId } from "@/lib/tfw/ids";
import type { Hypothesis } from "@/lib/tfw/types";
import type { Changes } from "./contracts";

/** Edits to a task's files that are not saved yet. */
export class Draft {
  readonly #files = new Map<string, Changes["changes"][number]>();

  constructor(
    readonly task: LoadedTask,
    private readonly author: string,
  ) {}

  get hlPath() {
    return (
      this.task.hlPath ?? `${folderOf(this.task)}/${placeNewTask(this.task.key, this.task.title).hlFile}`
    );
  }

  get changes() {
    return [...this.#files.values()].filter(({ before, after }) => before !== after);
  }

  hypothesis(id: string): Hypothesis {
    const found = this.task.hypotheses.find((hypothesis) => hypothesis.id === normaliseId(id));
    if (!found) throw new AppError("not_found", `${this.task.key} has no hypothesis ${id}.`);
    return found;
  }

  /** The text is empty if there is no such file yet. */
  async edit(path: string, change: (text: string) => string) {
    const known = this.#files.get(path);
    const before = known?.before ?? (await findDocument(this.task.projectId, path))?.text ?? "";
    this.#files.set(path, { path, before, after: change(known?.after ?? before) });
  }

  /** A task that has no HL gets one. */
  editHl(change: (text: string) => string, path = this.hlPath) {
    const { key, title } = this.task;
    return this.edit(path, (text) =>
      change(text || newHl({ key, title, author: this.author, date: today() })),
    );
  }

  /** Changes a hypothesis's row in the HL or the RES at a path. */
  setHypothesis(path: string, change: HypothesisChange) {
    const isRes = this.task.documents.some(
      (document) => document.path === path && document.facts.kind === "res",
    );
    return isRes
      ? this.edit(path, (text) => setHypothesis(text, "res", change))
      : this.editHl((text) => setHypothesis(text, "hl", change), path);
  }
}

interface Outcome {
  type: `${string}.${string}`;
  /** Follows the actor's name. */
  summary: string;
  hypothesis?: string;
}

/** Drafts changes to a task with its documents locked, then saves them and records the activity. */
export function changeTask<Result extends Outcome>(
  { actor, project }: ProjectContext,
  input: { task: string; dryRun?: boolean },
  work: (draft: Draft) => Promise<Result>,
): Promise<Result & Changes> {
  return lockingDocuments(project, async () => {
    const task = await loadTask(project.id, input.task);
    const draft = new Draft(task, actor.name);
    const result = await work(draft);
    const { changes } = draft;
    const { type, summary, hypothesis } = result;
    if (changes.length > 0 && !input.dryRun) {
      const writes = changes.map(({ path, after }) => ({ path, content: after }));
      await writeDocuments(project, writes, {
        author: actor,
        origin: "edit",
        note: capitalised(summary),
      });
      const href = hypothesis
        ? routes.hypothesis(project.slug, task.key, hypothesis)
        : routes.task(project.slug, task.key, "iterations");
      await recordActivity(actor, { type, summary, href, projectId: project.id, taskId: task.id });
    }
    return { ...result, changes };
  });
}
