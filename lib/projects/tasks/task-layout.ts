import { pathFault } from "../documents/path-rules";
import { slugify } from "../slugify";
import { stampOf } from "@/lib/tfw/edit/status-file";
import { CONTAINER, locate } from "@/lib/tfw/locate";
import type { ProjectConfig } from "@/lib/tfw/types";
import { KEY_STYLES } from "./contracts";

type KeyStyle = (typeof KEY_STYLES)[number];

const STYLES: Record<KeyStyle, RegExp> = {
  numbered: /^(?<prefix>\p{L}[\p{L}\d]*(?:-\p{L}+){0,2})-(?<number>\d{1,9})$/u,
  stamped: /^(?<prefix>\p{L}[\p{L}\d]*)_\d{8}-\d{4,6}(?:_|$)/u,
  timed: /^\d{8}-\d{4,6}_/,
  dated: /^\d{8}_/,
};

export const styleOfKey = (key: string) => KEY_STYLES.find((style) => STYLES[style].test(key));

/** Keys with a time of day came into the method together with its strict status.md. */
export const isStrictStyle = (style: KeyStyle | undefined) => style === "stamped" || style === "timed";

function styleOfFormat(format: string | null): KeyStyle | undefined {
  if (!format) return undefined;
  if (!/yyyy|date|stamp/i.test(format)) return "numbered";
  if (/prefix|abbr/i.test(format)) return "stamped";
  return /hh|time|stamp/i.test(format) ? "timed" : "dated";
}

function commonest<Value extends string>(values: (Value | undefined)[]): Value | undefined {
  const counts = new Map<Value, number>();
  for (const value of values) if (value) counts.set(value, (counts.get(value) ?? 0) + 1);
  return [...counts].sort(([a, ofA], [b, ofB]) => ofB - ofA || (a < b ? -1 : 1))[0]?.[0];
}

/** `workspace/2026` for `workspace/2024/KEY` in 2026. Groups such as `archive/` are not followed. */
function parentLike(folder: string, container: string | undefined, year: string) {
  const names = folder.split("/");
  const depth = container?.split("/").length ?? names.findIndex((name) => CONTAINER.test(name)) + 1;
  const top = names.slice(0, depth).join("/");
  if (!top || top !== (container ?? top)) return undefined;
  return /^\d{4}$/.test(names[depth] ?? "") ? `${top}/${year}` : top;
}

interface TaskLayout {
  keyStyle: KeyStyle;
  prefix: string;
  /** The folder in which a new task's folder is made. */
  parent: string;
  /** For a numbered key, with the zeros that the series has in front. */
  nextNumber: string;
}

type Known = { key: string; folder: string | null };

const containerOf = ({ taskContainer }: ProjectConfig) =>
  taskContainer?.replace(/^\.?\/|\/+$/g, "") || undefined;

/** How the project names and places a new task: as its configuration says, or else as its tasks show. */
export function layoutOf(config: ProjectConfig, tasks: Known[], time: Date): TaskLayout {
  const container = containerOf(config);
  const styles = tasks.map(({ key }) => styleOfKey(key));
  const keyStyle =
    styleOfFormat(config.idFormat) ??
    // A project that has taken up the method's latest keys keeps its many older ones.
    (styles.includes("stamped") ? "stamped" : commonest(styles)) ??
    (container ? "stamped" : "numbered");
  const peers = tasks.filter((_, index) => styles[index] === keyStyle);
  const partsOf = ({ key }: Known) => (STYLES.numbered.exec(key) ?? STYLES.stamped.exec(key))?.groups;
  const prefixOf = (known: Known[]) => commonest(known.map((task) => partsOf(task)?.prefix));
  const written = (config.taskPrefix ?? prefixOf(peers) ?? prefixOf(tasks) ?? "T").toUpperCase();
  const prefix = keyStyle === "stamped" ? written.replaceAll("-", "") : written;

  const highest = peers
    .map(partsOf)
    .flatMap((parts) => (parts?.prefix === prefix && parts.number) || [])
    .reduce((a, b) => (Number(b) > Number(a) ? b : a), "0");
  const next = Math.max(Number(highest) + 1, config.initialSeq ?? 1);

  return {
    keyStyle,
    prefix,
    parent: parentOf(keyStyle, peers, container, stampOf(time).slice(0, 4)),
    nextNumber: `${next}`.padStart(highest.length, "0"),
  };
}

/** The folder for a task that has its key already. It goes beside the tasks of that key style, under the key's year. */
export function parentForKey(key: string, config: ProjectConfig, tasks: Known[], time: Date): string {
  const current = layoutOf(config, tasks, time).keyStyle;
  const keyStyle = styleOfKey(key) ?? current;
  const peers = tasks.filter((task) => task.folder && styleOfKey(task.key) === keyStyle);
  // The configuration speaks of new tasks, and those with older keys may have stayed where they were.
  const container = keyStyle !== current && peers.length ? undefined : containerOf(config);
  const year = /(?:^|_)(\d{4})\d{4}[-_]/.exec(key)?.[1] ?? stampOf(time).slice(0, 4);
  return parentOf(keyStyle, peers, container, year);
}

function parentOf(keyStyle: KeyStyle, peers: Known[], container: string | undefined, year: string) {
  const usual = keyStyle === "stamped" ? "workspace" : "tasks";
  const within = (top: string) => (keyStyle === "numbered" ? top : `${top}/${year}`);
  const parent =
    commonest(peers.map(({ folder }) => (folder ? parentLike(folder, container, year) : undefined))) ??
    within(container ?? usual);
  const holdsTasks = locate(`${parent}/T-1__new/status.md`).taskKey === "T-1" && !pathFault(parent);
  return holdsTasks ? parent : within(usual);
}

/** The initials of a title of several words, or the start of its only one. */
function abbreviate(title: string) {
  const words = slugify(title, " ", 200).toUpperCase().split(" ");
  return (words.length > 1 ? words.map((word) => word[0]) : words).join("").slice(0, 6) || "TASK";
}

export function nextKey(layout: TaskLayout, task: { title: string; abbreviation?: string }, time: Date) {
  const { keyStyle, prefix, nextNumber } = layout;
  const stamp = stampOf(time);
  if (keyStyle === "numbered") return `${prefix}-${nextNumber}`;
  if (keyStyle === "stamped") return `${prefix}_${stamp}_${task.abbreviation ?? abbreviate(task.title)}`;
  return `${keyStyle === "timed" ? stamp : stamp.slice(0, 8)}__${slugify(task.title, "_", 40) || "task"}`;
}
