import { capitalised } from "@/lib/core/text";
import { plain } from "../markdown/inline";
import { FRONT_MATTER } from "../markdown/lines";
import type { Outline } from "../markdown/outline";
import type { DocumentFacts } from "../types";
import { childOf, readYaml, textOf, type Warn } from "../yaml";
import { lifecycleOf } from "./board";
import { fieldsNamed } from "./fields";

const KEY = String.raw`(?:\p{Lu}[\p{Lu}\d]*_\d{8}-\d{4,6}(?:_[\p{Lu}\d]+)?|\d{8}-\d{4,6}__[\p{L}\d_-]+|(?!HL-|RES-|UTF-)\p{Lu}[\p{Lu}\d]*(?:-\p{Lu}+){0,2}-\d+(?:\.\d+|\p{L}(?!\p{L}))?)`;
const KIND = String.raw`(?:(?:HL|RES|TS|RF|ONB|REVIEW)(?!\p{L})|High[- ]Level(?: Plan)?(?= ?[—–:-]))[-\s—–:_]*`;
const ITERATION = /(?<!\p{L})(?:iter(?:ation)?|итерация)[-_ :]{0,2}(\d{1,3})(?!\d)/iu;
const TITLE_LEAD = new RegExp(
  `^(?:\\p{So}\\ufe0f? ?)?(?:${KIND})?(?:\\[?${KEY}[\\]\\s,/—–-]*(?:${KIND})?)?(?:\\(?${ITERATION.source}\\)?)?[\\s:—–-]*`,
  "iu",
);
const ANY_KEY = new RegExp(`(?<![\\p{L}\\d])${KEY}`, "u");

type Header = Pick<DocumentFacts, "title" | "taskKey" | "iteration" | "lifecycle" | "owner">;

function lifecycleFrom(label: string | null | undefined, status = label && lifecycleOf(label)) {
  return label && status ? { status, label } : undefined;
}

/** "Price list" for `__price_list.md`. */
export const titleOfSlug = (slug: string) =>
  capitalised(slug.replace(/[-_]+|\.md$/gi, " ").trim()) || undefined;

/** A heading may be the file's name, or hold the folder's: `HL — AB-1__price_list: Prices`. */
function titleOf(heading: string) {
  const rest = heading.replace(TITLE_LEAD, "");
  const isName =
    /^\S+\.md$/i.test(heading) || (/^_/.test(rest) && /\S$/.test(heading.slice(0, -rest.length)));
  return isName ? (/\s[\s:—–-]*(.+)/.exec(rest)?.[1] ?? titleOfSlug(rest)) : rest || undefined;
}

/** The first heading, for a document that is not parsed any further. */
export function quickTitle(text: string) {
  const heading = /^# +(\S.{0,300})/m.exec(text.slice(0, 4000))?.[1];
  return heading && plain(heading);
}

/** What the title and the lines under it say. */
export function readHeader(outline: Outline): Header {
  const title = outline.passages.slice(0, 6).find(({ type }) => type === "heading") ?? outline.passages[0];
  const end = outline.blocks.findIndex(({ type, line }) => type === "heading" && line > (title?.line ?? 0));
  const top = { ...outline, blocks: outline.blocks.slice(0, end < 0 ? 20 : end) };
  const field = (name: string) => fieldsNamed(top, name)[0]?.value;
  const lines = top.blocks.flatMap((block) => (block.type === "table" ? [] : block.text));
  const heading = title?.text.slice(0, 300) ?? "";
  const source = lines.find((line) => /source: /.test(line)) ?? "";
  const number =
    /^\d{1,3}(?!\d)/.exec(fieldsNamed(outline, "iteration|итерация")[0]?.value ?? "")?.[0] ??
    (ITERATION.exec(heading) ?? ITERATION.exec(source))?.[1];
  // A header is prose, so even COMPLETE is no id there.
  const status = field("status|статус");
  return {
    title: titleOf(heading),
    taskKey: ANY_KEY.exec([heading, ...lines].join(" "))?.[0],
    iteration: number === undefined ? undefined : Number(number),
    lifecycle: lifecycleFrom(status, lifecycleOf(status?.toLowerCase() ?? "")),
    owner: field("owner|владелец"),
  };
}

/** status.md: front matter, or the same fields as plain lines. */
export function readStatusFile(text: string, outline: Outline, warn: Warn): Header {
  const { root } = readYaml(FRONT_MATTER.exec(text)?.[1] ?? "", (line, message) => warn(line + 1, message));
  const field = (...names: string[]) =>
    textOf(childOf(root, ...names)) ??
    names.flatMap((name) => fieldsNamed(outline, name))[0]?.value.replace(/^"(.*)"$/, "$1");
  const declared = field("lifecycle", "status", "state", "статус");
  const lifecycle = lifecycleFrom(
    /^undeclared$/i.test(declared ?? "") ? (field("lifecycle_verbatim") ?? declared) : declared,
  );
  if (!lifecycle) warn(1, "This file gives no status. Add a line such as lifecycle: RES.");
  const owner = field("owner", "владелец");
  return {
    title: field("title"),
    lifecycle,
    owner: /^(?:unassigned|unrecorded|none|[-—])$/i.test(owner ?? "") ? undefined : owner,
  };
}
