import type { UseCase } from "@/lib/core/api/operation";
import { env } from "@/lib/core/env";
import { findDocument } from "@/lib/projects/documents/read-documents";
import { loadTask, type LoadedTask } from "@/lib/projects/tasks/load-task";
import { findPassages } from "@/lib/research/evidence/find-passages";
import { readNamedFindings } from "@/lib/research/evidence/read-findings";
import { currentVerdict } from "@/lib/tfw/current-status";
import { sourceIdOf } from "@/lib/tfw/evidence/source-path";
import { readFraming } from "@/lib/tfw/framing";
import { composeBrief } from "./compose/compose-brief";
import type { Brief } from "./compose/nodes";
import { BRIEF_FORMATS } from "./formats";
import type * as contracts from "./contracts";
import { findReviews } from "./find-reviews";
import { toHtml } from "./render/to-html";
import { toMarkdown } from "./render/to-markdown";

export async function briefOf(task: LoadedTask, { isShared = false } = {}): Promise<Brief> {
  const verdicts = task.hypotheses.flatMap((hypothesis) => currentVerdict(hypothesis.verdicts) ?? []);
  const hl = task.hlPath ? await findDocument(task.projectId, task.hlPath) : null;
  return composeBrief({
    task,
    framing: readFraming(hl?.text ?? ""),
    sourceIds: task.documents.flatMap(
      ({ path, facts }) => (facts.kind === "source" && sourceIdOf(path)) || [],
    ),
    findings: await readNamedFindings(task, verdicts),
    reviews: await findReviews(task),
    findPassages: (citations) => findPassages(task, citations),
    withholding: { boardUrl: env.publicUrl(), isShared },
    today: new Date().toISOString().slice(0, 10),
  });
}

const RENDERERS = {
  markdown: toMarkdown,
  html: toHtml,
  // The library for Word is large, so it is loaded on first use.
  word: async (brief: Brief) => (await import("./render/to-word")).toWord(brief),
};

export const getBrief: UseCase<typeof contracts.getBrief> = async ({ project }, input) => {
  const task = await loadTask(project.id, input.task);
  return { markdown: toMarkdown(await briefOf(task)) };
};

export const downloadBrief: UseCase<typeof contracts.downloadBrief> = async ({ project }, input) => {
  const task = await loadTask(project.id, input.task);
  const { extension, type } = BRIEF_FORMATS[input.format];
  const body = await RENDERERS[input.format](await briefOf(task));
  return { name: `${task.key}-brief${extension}`, type, body };
};
