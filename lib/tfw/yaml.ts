import { isMap, isScalar, isSeq, LineCounter, parseDocument, type Pair, type ParsedNode } from "yaml";
import { LIMITS } from "./limits";

export type Warn = (line: number, message: string) => void;

/** The usual faults of hand-typed YAML, mended without moving any line. */
function mend(text: string, tabWidth: number) {
  return text
    .replace(/^[ \t]+/gm, (indent) => indent.replaceAll("\t", " ".repeat(tabWidth)))
    .replace(/^( *(?:- +)?[a-z_]+):(?=[^\s/:])/gim, "$1: ")
    .replace(/^( *(?:- +)?[\w-]+: +)([^\s"'[{|>#].*)$/gm, (whole, key: string, value: string) => {
      const [content = ""] = value.split(" #");
      return /: |:$|^[`@*%]/.test(content) ? key + JSON.stringify(content.trim()) : whole;
    })
    .replace(/^( *(?:- +)?[\w-]+: +)"(.*)$/gm, (whole, key: string, rest: string) => {
      const value = rest.trimEnd();
      return /["\\]/.test(value.slice(0, -1)) && value.endsWith('"')
        ? key + JSON.stringify(value.slice(0, -1))
        : whole;
    });
}

/** An edit reads the same text several times, and saving it once more. Nobody changes the nodes. */
let lastParsed: { text: string; parsed: ReturnType<typeof parseAnew> } | undefined;

function parse(text: string) {
  if (lastParsed?.text !== text) lastParsed = { text, parsed: parseAnew(text) };
  return lastParsed.parsed;
}

function parseAnew(text: string) {
  const lines = new LineCounter();
  const document = parseDocument(text, {
    lineCounter: lines,
    uniqueKeys: false,
    prettyErrors: false,
    schema: "failsafe",
  });
  return {
    root: document.contents,
    errors: document.errors,
    lineAt: (offset: number) => lines.linePos(offset).line,
  };
}

/** Parses YAML as people type it. Every scalar is a string. What stays broken is reported, and the rest is read. */
export function readYaml(yaml: string, warn: Warn = () => {}) {
  const text = yaml
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replaceAll("\u00a0", " ")
    .replace(/^```\w* *$/gm, "");
  const tooDeep = new RegExp(`(?:[[{][^\\]}[{]*){${LIMITS.nesting}}|(?:- +){${LIMITS.nesting}}`);
  if (text.length > LIMITS.yamlCharacters || tooDeep.test(text)) {
    warn(
      1,
      `This YAML is not read: the limits are ${LIMITS.yamlCharacters} characters and ${LIMITS.nesting} levels.`,
    );
    return parse("");
  }
  const written = parse(text);
  const needsMending = written.errors.length > 0 || /^[ -]*[a-z_]+:[^\s/:]/im.test(text);
  // Only trying tells how wide the author's tabs were.
  const tabWidths = !needsMending ? [] : /^ *\t/m.test(text) ? [8, 4, 2] : [2];
  const best = tabWidths
    .map((width) => parse(mend(text, width)))
    .reduce((better, mended) => (mended.errors.length <= better.errors.length ? mended : better), written);
  const [error] = best.errors;
  if (error)
    warn(best.lineAt(error.pos[0]), `This is not valid YAML, so some of it may be missed: ${error.message}.`);
  return best;
}

export type YamlNode = ParsedNode | null | undefined;
const foldKey = (key: string) => key.toLowerCase().replace(/[-_ ]/g, "");

/** The entry under the first of these keys, in any case, with dashes, underscores or neither. */
export function entryOf(node: YamlNode, ...keys: string[]): Pair<ParsedNode, ParsedNode | null> | undefined {
  if (!isMap(node)) return undefined;
  return keys
    .map((key) =>
      node.items.findLast((item) => isScalar(item.key) && foldKey(String(item.key.value)) === foldKey(key)),
    )
    .find(Boolean);
}

export const childOf = (node: YamlNode, ...keys: string[]) => entryOf(node, ...keys)?.value;

/** The keys and values of a map, or the items of a list, which have no keys. */
export function entriesOf(node: YamlNode): [key: YamlNode, value: YamlNode][] {
  if (isSeq(node)) return node.items.map((item) => [undefined, item]);
  return isMap(node) ? node.items.map(({ key, value }) => [key, value]) : [];
}

export function textOf(node: YamlNode) {
  const text = isScalar(node)
    ? String(node.value ?? "")
        .trim()
        .replace(/^[“‘«](.*)[”’»]$/s, "$1")
    : "";
  return /^(?:null|~)?$/.test(text) ? null : text;
}

/** YAML takes the end of "see issue #4" or "the ## Findings heading" for a comment. This is what it cut off. */
export const cutOffOf = (node: unknown) =>
  isScalar(node) && node.type === "PLAIN" && /^[#\d]/.test(node.comment ?? "") ? ` #${node.comment}` : "";

export function countOf(node: YamlNode) {
  const digits = /^\D{0,12}(\d{1,6})(?!\d)/.exec(textOf(node) ?? "")?.[1];
  return digits === undefined ? null : Number(digits);
}
