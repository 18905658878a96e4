import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";
import { parse as parseToml } from "smol-toml";
import { CST, Lexer, parse as parseYaml } from "yaml";
import { sortedJson } from "../values";
import { oneLine } from "@/lib/core/text";
import { splitFrontMatter } from "./front-matter";

/** Git and editors change line ends and byte order marks unasked, which is not an edit. */
export const plain = (text: string) => text.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");

/**
 * What a bundle's file says, comments included, in a form that no formatter changes. Manifests hold its hash, so
 * after a change to this form, reformatted files that are already installed count as edited.
 */
export function meaningOf(path: string, text: string): string {
  const lines = plain(text).split("\n");
  return meaningIn(
    path.slice(path.lastIndexOf(".") + 1),
    `${lines.map((line) => line.trimEnd()).join("\n")}\n`,
  );
}

export const meansTheSame = (path: string, a: string, b: string) => meaningOf(path, a) === meaningOf(path, b);

export const markdownTree = (text: string) =>
  fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });

/** The other languages that Prettier formats inside a code block. In none of them does indentation carry meaning. */
const FREE_FORM = /^([cm]?[jt]sx?|(java|type)script|json[c5]?|s?css|less|html|vue|graphql|gql)$/;

function meaningIn(language: string, text: string): string {
  try {
    if (language === "md" || language === "markdown") return markdownMeaning(text);
    if (language === "yaml" || language === "yml") return yamlMeaning(text);
    if (language === "toml") return sortedJson([parseToml(text), tomlComments(text)]);
    if (language === "json") return sortedJson(JSON.parse(text));
  } catch {
    // Text that cannot be parsed cannot have been formatted either, so it stands for itself.
  }
  return FREE_FORM.test(language) ? withoutStyle(text) : text.trimEnd();
}

const withoutStyle = (code: string) =>
  code
    .replace(/[\s;]/g, "")
    .replaceAll("'", '"')
    .replace(/,(?=[)\]}])/g, "")
    .replace(/\((\w+)\)=>/g, "$1=>");

function yamlMeaning(text: string): string {
  const tokens = [...new Lexer().lex(text)];
  const comments = tokens.filter((token, index) => token.startsWith("#") && tokens[index - 1] !== CST.SCALAR);
  return sortedJson([parseYaml(text, { logLevel: "error" }), comments.map(oneLine)]);
}

const TOML_STRING_OR_COMMENT = /"""(?:\\[^]|[^\\])*?"{3,5}|'''[^]*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|#.*/g;

const tomlComments = (text: string) =>
  text.match(TOML_STRING_OR_COMMENT)?.filter((token) => token.startsWith("#")) ?? [];

function markdownMeaning(text: string): string {
  const { yaml, body } = splitFrontMatter(text);
  return sortedJson([yaml && meaningIn("yaml", yaml), outlineOf(markdownTree(body))]);
}

/** The fields of a syntax node that carry meaning. The others hold its position and spacing. */
const TELLING = [
  "type",
  "depth",
  "ordered",
  "start",
  "checked",
  "url",
  "title",
  "alt",
  "identifier",
  "lang",
  "meta",
];

function outlineOf(node: Nodes): unknown {
  if (node.type === "text") return node.value.replace(/\s+/g, " ");
  const fields = Object.fromEntries(
    Object.entries(node).filter(([key, value]) => TELLING.includes(key) && value),
  );
  if (node.type === "code") return [fields, meaningIn(node.lang ?? "", `${node.value}\n`)];
  if ("value" in node) return [fields, oneLine(node.value)];
  return [fields, "children" in node ? node.children.map(outlineOf) : []];
}
