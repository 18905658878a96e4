import { isMap, isSeq } from "yaml";
import { AppError } from "@/lib/core/errors";
import { planEntries, readPlan } from "../read/plan";
import { entryOf, readYaml } from "../yaml";
import { rangeOfLine, splice } from "./text";
import { lastLineOf, renderFields, setField, type Fields, type Value } from "./yaml-lines";

interface IterationEntry {
  number: number;
  focus?: string;
  hypotheses?: string[];
  /** `pending`, `in_progress` or `complete`. */
  status?: string;
  /** From the task's folder. */
  resFile?: string;
  /** Why research goes past its maximum. */
  reason?: string;
  dismissedUpdates?: string[];
}

export function newIterationsFile(task: {
  key: string;
  title: string;
  minIterations: number;
  maxIterations: number;
}) {
  const { key, title, minIterations, maxIterations } = task;
  return `${renderFields({ task_id: key, title, min_iterations: minIterations, max_iterations: maxIterations })}\niterations:\n`;
}

const parse = (text: string) => readYaml(text, () => {});
const renderItem = (fields: Fields, lead: string) =>
  lead + renderFields(fields).replaceAll("\n", `\n${lead.replace("-", " ")}`);

/** Entries written in braces have no lines of their own, so they are spread out before one is changed. */
function spreadOut(text: string) {
  const parsed = parse(text);
  const list = entryOf(parsed.root, "iterations");
  if (
    !list ||
    !isSeq(list.value) ||
    !(list.value.flow || list.value.items.some((item) => isMap(item) && item.flow))
  )
    return text;
  const items = (list.value.toJSON() as Fields[]).map((item) =>
    renderItem({ ...item, number: Number(item.number) || undefined }, "  - "),
  );
  const { start } = rangeOfLine(text, parsed.lineAt(list.key.range[0]));
  return splice(
    text,
    start,
    rangeOfLine(text, lastLineOf(list.value, parsed)).end,
    ["iterations:", ...items].join("\n"),
  );
}

function append(text: string, fields: Fields): string {
  const parsed = parse(text);
  const list = entryOf(parsed.root, "iterations");
  const last = planEntries(parsed.root).at(-1)?.node;
  if (!last) {
    const line = list && parsed.lineAt(list.key.range[0]);
    const { start, end } = line ? rangeOfLine(text, line) : { start: text.length, end: text.length };
    const block = `iterations:\n${renderItem(fields, "  - ")}`;
    return splice(text, start, end, line ? block : `${/(?:^|[\r\n])$/.test(text) ? "" : "\n"}${block}\n`);
  }
  // The new entry is indented like the last one, which is an item of a list or a number's key.
  const key = isMap(list?.value) ? list.value.items.at(-1)?.key : undefined;
  const { start } = rangeOfLine(text, parsed.lineAt((key ?? last).range[0]));
  const [lead = "", indent] = /^([ \t]*)(?:-[ \t]+)?/.exec(text.slice(start)) ?? [];
  const entry = key
    ? `${indent}${fields.number}:\n${renderItem(fields, `${indent}  `)}`
    : renderItem(fields, lead.includes("-") ? lead : "  - ");
  const { end } = rangeOfLine(text, lastLineOf(last, parsed));
  return splice(text, end, end, `\n${entry}`);
}

function update(text: string, number: number, name: string, value: Value) {
  const parsed = parse(text);
  const entry = planEntries(parsed.root).findLast((candidate) => candidate.number === number);
  return entry && isMap(entry.node) ? setField(text, parsed, entry.node, name, value) : text;
}

/** Adds an iteration to iterations.yaml, or sets the given fields of its entry. Comments and other lines stay. */
export function upsertIteration(text: string, { number, resFile, ...entry }: IterationEntry): string {
  const find = (yaml: string) =>
    readPlan(yaml, () => {}).iterations.findLast((planned) => planned.number === number);
  const fields = {
    focus: entry.focus,
    hypotheses: entry.hypotheses,
    status: entry.status,
    res_file: resFile,
    reason: entry.reason,
    dismissed_updates: entry.dismissedUpdates,
  };
  const known = find(text);
  const before: Record<string, unknown> = {
    ...known,
    res_file: known?.resFile,
    dismissed_updates: known?.dismissedUpdates,
  };
  const edited = known
    ? Object.entries(fields).reduce(
        (result, [name, value]) =>
          value === undefined || String(value) === String(before[name])
            ? result
            : update(result, number, name, value),
        spreadOut(text),
      )
    : append(spreadOut(text), { number, ...fields, status: entry.status ?? "pending" });
  const after = find(edited);
  if (after && (entry.status === undefined || after.status === entry.status)) return edited;
  throw new AppError(
    "invalid",
    "iterations.yaml is too broken to be changed safely. Correct its YAML first.",
  );
}
