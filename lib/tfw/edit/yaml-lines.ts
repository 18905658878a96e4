import { Document, isMap, isScalar, isSeq, visit, type ParsedNode, type Scalar } from "yaml";
import { entryOf, readYaml, type YamlNode } from "../yaml";
import { rangeOfLine, splice } from "./text";

type Value = string | number | string[] | Scalar;
export type Fields = Record<string, Value | null | undefined>;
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
  const isBlock = (isMap(node) || isSeq(node)) && !node.flow;
  const item = isBlock ? node.items.at(-1) : undefined;
  const last = item && "key" in item ? (item.value ?? item.key) : item;
  return last ? lastLineOf(last, parsed) : parsed.lineAt(Math.max(node.range[0], node.range[1] - 1));
}

/** Rewrites the lines of one field of a block map, or adds it after the map's last. */
function setField(text: string, parsed: Parsed, map: ParsedNode, name: string, value: Value | null) {
  const entry = entryOf(map, name);
  const line = parsed.lineAt((entry?.key ?? map).range[0]);
  const first = rangeOfLine(text, line);
  const last = lastLineOf(entry ? (entry.value ?? entry.key) : map, parsed);
  const { end } = rangeOfLine(text, last);
  if (value === null) {
    const [from, to] =
      line > 1 ? [rangeOfLine(text, line - 1).end, end] : [0, rangeOfLine(text, last + 1).start];
    return entry ? splice(text, from, to, "") : text;
  }
  const written = text.slice(first.start, first.end);
  const lead = /^[ \t\u00a0]*(?:-[ \t]+)?/.exec(written)?.[0] ?? "";
  const field = renderFields({ [isScalar(entry?.key) ? String(entry.key.value) : name]: value });
  if (!entry) return splice(text, end, end, `\n${lead.replace("-", " ")}${field}`);
  const comment = isScalar(entry.value) && entry.value.comment ? /\s+#[^"']*$/.exec(written)?.[0] : "";
  return splice(text, first.start, end, lead + field + (comment ?? ""));
}

/** Sets fields of the top-level map, or of the one that `mapIn` finds. Null takes a field out, with its lines. */
export function setFields(text: string, fields: Fields, mapIn = (root: YamlNode) => root): string {
  return Object.entries(fields).reduce((edited, [name, value]) => {
    if (value === undefined) return edited;
    const parsed = readYaml(edited);
    const map = mapIn(parsed.root);
    if (map && isMap(map)) return setField(edited, parsed, map, name, value);
    return value === null ? edited : splice(edited, 0, 0, `${renderFields({ [name]: value })}\n`);
  }, text);
}
