import { renderTable } from "@/lib/markdown/table";
import { assembleTask } from "@/lib/tfw/assemble-task";
import { appendBlock, splice } from "@/lib/tfw/edit/text";
import { readOutline, type TableBlock } from "@/lib/tfw/markdown/outline";
import type { Topic } from "@/lib/tfw/markdown/topics";
import { readDocument } from "@/lib/tfw/read-document";
import { STAGE_KINDS, type DocumentFacts, type Iteration } from "@/lib/tfw/types";
import { buildSpace, type Matched } from "../build-space";

type Stage = "gather" | "extract" | "challenge";

interface Task {
  key: string;
  folder: string | null;
  documents: { path: string; facts: DocumentFacts }[];
}

/** The table that an edit adds a row to, and how to start one where there is none. */
export interface TableSpec {
  stage: Stage;
  heading: string;
  topic: Topic;
  header: string[];
  fits: (table: TableBlock) => boolean;
}

/** An iteration's files while they are edited. The space is always what the parser reads in them. */
export class StageFiles {
  private readonly edited = new Map<string, string>();
  private read: Matched | undefined;

  constructor(
    private readonly task: Task,
    private readonly iteration: Iteration,
    private readonly original: Map<string, string>,
  ) {
    this.read = buildSpace(iteration);
  }

  get space(): Matched {
    if (this.read) return this.read;
    const documents = [
      ...this.task.documents.filter(({ path }) => !this.edited.has(path)),
      ...[...this.edited].map(([path, text]) => ({ path, facts: readDocument(path, text) })),
    ].sort((a, b) => (a.path < b.path ? -1 : 1));
    const { iterations } = assembleTask({ key: this.task.key, folder: this.task.folder, documents });
    return (this.read = buildSpace(
      iterations.find(({ number }) => number === this.iteration.number) ?? this.iteration,
    ));
  }

  get changes() {
    return [...this.edited]
      .map(([path, after]) => ({ path, before: this.original.get(path) ?? "", after }))
      .filter(({ before, after }) => before !== after);
  }

  change(path: string, edit: (text: string) => string): void {
    const before = this.textOf(path);
    const after = edit(before);
    if (after === before) return;
    this.edited.set(path, after);
    this.read = undefined;
  }

  /** Edits every table of every file, last first, so that the offsets of those before it hold. */
  changeTables(edit: (text: string, table: TableBlock) => string): void {
    for (const path of this.paths)
      this.change(path, (text) => readOutline(text).tables.reduceRight(edit, text));
  }

  findTable(fits: TableSpec["fits"]) {
    return this.paths
      .flatMap((path) => readOutline(this.textOf(path)).tables.map((table) => ({ path, table })))
      .find(({ table }) => fits(table));
  }

  /** Edits the first table that fits, starting it under its heading if need be. */
  changeTable(spec: TableSpec, edit: (text: string, table: TableBlock) => string): void {
    if (!this.findTable(spec.fits)) this.change(this.pathOf(spec.stage), (text) => withTable(text, spec));
    const found = this.findTable(spec.fits);
    if (found) this.change(found.path, (text) => edit(text, found.table));
  }

  pathOf(stage: Stage): string {
    const existing = this.iteration.stages.find((file) => file.stage === stage);
    return existing?.path ?? `${this.iteration.folder}/${STAGE_KINDS.indexOf(stage) + 1}_${stage}.md`;
  }

  private get paths() {
    return [...new Set([...this.original.keys(), ...this.edited.keys()])];
  }

  private textOf(path: string): string {
    return this.edited.get(path) ?? this.original.get(path) ?? "";
  }
}

function withTable(text: string, { heading, topic, header }: TableSpec): string {
  const table = renderTable(header, []);
  const last = readOutline(text).blocks.findLast(({ section }) => section.topic === topic);
  if (!last || last.type === "table") return appendBlock(text, `## ${heading}\n\n${table}`);
  return splice(text, last.end, last.end, `\n\n${table}\n`);
}
