import { FRONT_MATTER } from "../markdown/lines";
import { readOutline } from "../markdown/outline";
import { fieldsNamed } from "../read/fields";
import { entryOf, readYaml, textOf } from "../yaml";
import { asMarkdown, rangeOfLine, splice } from "./text";
import { renderFields, setFields } from "./yaml-lines";

const NO_OWNER = "unassigned";

/** 20260615-093000, in UTC. */
const stampOf = (time: Date) => time.toISOString().slice(0, 19).replace(/[-:]/g, "").replace("T", "-");

export function newStatusFile(task: {
  key: string;
  title: string;
  status: string;
  owner?: string | null;
  hlFile?: string;
  time: Date;
}) {
  const stamp = stampOf(task.time);
  const fields = {
    id: task.key,
    title: task.title,
    lifecycle: task.status,
    owner: task.owner ?? NO_OWNER,
    authority: task.hlFile,
    created: stamp,
    updated: stamp,
  };
  return `---\n${renderFields(fields)}\n---\n\nThe task's current status and owner are kept in the lines above.\n`;
}

interface StatusChange {
  status?: string;
  /** Null leaves the task without one. */
  owner?: string | null;
  time: Date;
}

function setPlainField(text: string, names: string, value: string | undefined) {
  if (value === undefined) return text;
  const [field] = fieldsNamed(readOutline(text), names);
  if (!field) return undefined;
  const { start, end } = rangeOfLine(text, field.line);
  const [, lead = "", , tail = ""] =
    /^(\s*\|[^|]*\| ?|[^:]*:[*_]* *|)(.*?)( ?\|\s*)?$/.exec(text.slice(start, end)) ?? [];
  return splice(text, start, end, lead + asMarkdown(value) + tail);
}

/** Changes status.md's status or owner, and its `updated` in the form that the file already uses. */
export function updateStatusFile(text: string, { status, owner: given, time }: StatusChange): string {
  const owner = given === null ? NO_OWNER : given;
  const [whole, yaml] = FRONT_MATTER.exec(text) ?? [];
  if (whole === undefined || yaml === undefined) {
    const moved = setPlainField(text, "lifecycle|status|state|статус", status);
    const edited = moved && setPlainField(moved, "owner|владелец", owner);
    return edited ?? splice(text, 0, 0, `---\n${renderFields({ lifecycle: status, owner })}\n---\n\n`);
  }
  const { root } = readYaml(yaml, () => {});
  const name = ["lifecycle", "status", "state", "статус"].find((key) => entryOf(root, key)) ?? "lifecycle";
  const updated = textOf(entryOf(root, "updated")?.value);
  const now = /^\d{4}-/.test(updated ?? "") ? time.toISOString().slice(0, 10) : stampOf(time);
  const edited = setFields(yaml, { [name]: status, owner, updated: updated ? now : undefined });
  const start = whole.indexOf(yaml);
  return splice(text, start, start + yaml.length, edited.replace(/\r\n?/g, "\n"));
}

interface JournalEvent {
  from: string;
  to: string;
  writer: string;
  summary: string;
  time: Date;
  /** A few random characters, so that two entries of one second get different names. */
  suffix: string;
}

/** The journal's entry for a change of status. Its path starts at the task's folder. */
export function newJournalEntry({ from, to, writer, summary, time, suffix }: JournalEvent) {
  const fields = {
    time: `${time.toISOString().slice(0, 19)}+00:00`,
    kind: "transition",
    writer,
    via: "swarmboard",
    from,
    to,
    refs: ["status.md"],
    summary,
  };
  return {
    path: `journal/${stampOf(time)}__transition__${suffix}.md`,
    content: `---\n${renderFields(fields)}\n---\n`,
  };
}
