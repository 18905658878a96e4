import { Document, isMap, isScalar, isSeq, visit, type ParsedNode, type Scalar } from "yaml";
import { entryOf, readYaml } from "../yaml";
import { rangeOfLine, splice } from "./text";

export type Value = string | number | string[] | Scalar;
export type Fields = Record<string, Value | undefined>;
type Parsed = ReturnType<typeof readYaml>;

/** One line for each field, lists too. */
export function renderFields(fields: Fields) {
  const document = new Document(fields);
  visit(document, { Seq: (_, node) => void (node.flow = true) });
  return document
    .toString({ lineWidth: 0, blockQuote: false, flowCollectionPadding: false, doubleQuotedAsJSON: true })
    .trimEnd()
    .replace(/^\{\}$/, "");
}

/** The last line on which a node has content: blank lines and comments after it are not its own. */
export function lastLineOf(node: ParsedNode, parsed: Parsed): number {
  const last =
    isMap(node) && !node.flow
      ? (node.items.at(-1)?.value ?? node.items.at(-1)?.key)
      : isSeq(node) && !node.flow
        ? node.items.at(-1)
        : undefined;
  return last ? lastLineOf(last, parsed) : parsed.lineAt(Math.max(node.range[0], node.range[1] - 1));
}

/** Sets one field of a block map by rewriting its lines alone, or adds it after the map's last. */
export function setField(text: string, parsed: Parsed, map: ParsedNode, name: string, value: Value) {
  const entry = entryOf(map, name);
  const first = rangeOfLine(text, parsed.lineAt((entry?.key ?? map).range[0]));
  const lead = /^[ \t\u00a0]*(?:-[ \t]+)?/.exec(text.slice(first.start, first.end))?.[0] ?? "";
  const key = entry && isScalar(entry.key) ? String(entry.key.value) : name;
  const line = renderFields({ [key]: value });
  if (!entry) {
    const { end } = rangeOfLine(text, lastLineOf(map, parsed));
    return splice(text, end, end, `\n${lead.replace("-", " ")}${line}`);
  }
  const { end } = rangeOfLine(text, lastLineOf(entry.value ?? entry.key, parsed));
  const comment =
    entry.value?.comment && isScalar(entry.value)
      ? (/\s+#[^\r\n"']*$/.exec(text.slice(first.start, first.end))?.[0] ?? "")
      : "";
  return splice(text, first.start, end, lead + line + comment);
}

/** Sets top-level fields of a YAML text. */
export function setFields(text: string, fields: Fields): string {
  return Object.entries(fields).reduce((edited, [name, value]) => {
    if (value === undefined) return edited;
    const parsed = readYaml(edited, () => {});
    if (isMap(parsed.root)) return setField(edited, parsed, parsed.root, name, value);
    return splice(edited, 0, 0, `${renderFields({ [name]: value })}\n`);
  }, text);
}

/** Takes top-level fields out of a YAML text, with their lines. */
export function removeFields(text: string, names: string[]): string {
  return names.reduce((edited, name) => {
    const parsed = readYaml(edited, () => {});
    const entry = entryOf(parsed.root, name);
    if (!entry) return edited;
    const [first, last] = [parsed.lineAt(entry.key.range[0]), lastLineOf(entry.value ?? entry.key, parsed)];
    return first === 1
      ? edited.slice(rangeOfLine(edited, last + 1).start)
      : splice(edited, rangeOfLine(edited, first - 1).end, rangeOfLine(edited, last).end, "");
  }, text);
}
