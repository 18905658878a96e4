import { isMap, isSeq } from "yaml";
import { AppError } from "@/lib/core/errors";
import { planEntries, readPlan } from "../read/plan";
import { entryOf, readYaml, type YamlNode } from "../yaml";
import { rangeOfLine, splice } from "./text";
import { lastLineOf, renderFields, setFields, type Fields } from "./yaml-lines";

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

const renderItem = (fields: Fields, lead: string) =>
  lead + renderFields(fields).replaceAll("\n", `\n${lead.replace("-", " ")}`);

/** Entries written in braces have no lines of their own, so they are spread out before one is changed. */
function spreadOut(text: string) {
  const parsed = readYaml(text);
  const list = entryOf(parsed.root, "iterations");
  if (!isSeq(list?.value) || ![list.value, ...list.value.items].some((node) => "flow" in node && node.flow))
    return text;
  const items = (list.value.toJSON() as Fields[]).map((item) =>
    renderItem({ ...item, number: Number(item.number) || undefined }, "  - "),
  );
  const { start } = rangeOfLine(text, parsed.lineAt(list.key.range[0]));
  const { end } = rangeOfLine(text, lastLineOf(list.value, parsed));
  return splice(text, start, end, ["iterations:", ...items].join("\n"));
}

function append(text: string, fields: Fields): string {
  const parsed = readYaml(text);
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

/** Adds an iteration to iterations.yaml, or sets the given fields of its entry. Comments and other lines stay. */
export function upsertIteration(text: string, { number, ...entry }: IterationEntry): string {
  const find = (yaml: string) =>
    readPlan(yaml, () => {}).iterations.findLast((planned) => planned.number === number);
  const known = find(text);
  const ifChanged = (name: Exclude<keyof typeof entry, "reason">) =>
    known && String(entry[name]) === String(known[name]) ? undefined : entry[name];
  const fields = {
    focus: ifChanged("focus"),
    hypotheses: ifChanged("hypotheses"),
    status: ifChanged("status"),
    res_file: ifChanged("resFile"),
    reason: entry.reason,
    dismissed_updates: ifChanged("dismissedUpdates"),
  };
  const entryIn = (root: YamlNode) =>
    planEntries(root).findLast((each) => each.number === number && isMap(each.node))?.node;
  const edited = known
    ? setFields(spreadOut(text), fields, entryIn)
    : append(spreadOut(text), { number, ...fields, status: entry.status ?? "pending" });
  const after = find(edited);
  if (after && (entry.status === undefined || after.status === entry.status)) return edited;
  throw new AppError(
    "invalid",
    "iterations.yaml is too broken to be changed safely. Correct its YAML first.",
  );
}
