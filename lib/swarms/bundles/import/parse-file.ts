import JSON5 from "json5";
import { parse as parseToml, TomlError } from "smol-toml";
import { isMap, isScalar, parseDocument } from "yaml";
import { messageOf } from "@/lib/core/errors";
import { isRecord } from "@/lib/swarms/values";
import { decodeText } from "@/lib/tfw/encoding";
import { splitFrontMatter } from "../front-matter";
import { plain } from "../meaning";

export interface PickedFile {
  path: string;
  bytes: Uint8Array;
  /** The file lay in a folder that may hold anything, so only its content can show that it is an agent. */
  isCandidate?: boolean;
  /** Settings that were not picked themselves. They complete the picked agents, and add none. */
  isContext?: boolean;
}

export type Fields = Record<string, unknown>;

/** Text that was copied from a terminal may still have them. */
const COLOUR_CODES = /[^\P{Cc}\n\t]\[[\d;]*m/gu;

export const textIn = ({ bytes }: PickedFile) => plain(decodeText(bytes).text).replace(COLOUR_CODES, "");

export const isToml = (path: string) => /\.toml$/i.test(path);

/** The keys of a TOML, JSON or Markdown file, and the text after a Markdown file's. Throws an Error that says why not. */
export function parseFile(picked: PickedFile): { fields: Fields; body?: string } {
  const text = textIn(picked);
  if (isToml(picked.path)) return { fields: tomlFields(text) };
  if (/\.jsonc?$/i.test(picked.path)) return { fields: groupOf(JSON5.parse(text)) };
  const { yaml, body } = splitFrontMatter(text);
  if (yaml !== undefined) return { fields: frontMatterFields(yaml), body };
  throw new Error(
    text.trimStart().startsWith("---")
      ? "its front matter is never closed (---)"
      : "it does not start with front matter (---)",
  );
}

export const groupOf = (value: unknown): Fields => (isRecord(value) ? value : {});

export const textOf = (value: unknown) =>
  typeof value === "string" || typeof value === "number" ? `${value}`.trim() || undefined : undefined;

function tomlFields(text: string): Fields {
  try {
    return parseToml(text);
  } catch (error) {
    const where = error instanceof TomlError ? ` (line ${error.line})` : "";
    throw new Error(messageOf(error).split("\n")[0] + where);
  }
}

/** The examples in a description that Claude Code wrote have lines such as "user: …", which are no keys. */
const BEFORE_KEY =
  /\n(?!(?:Context|user|assistant|[Cc]ommentary|User|Assistant):)(?=["']?[\w-]+["']?[ \t]*:)/;

/** Claude Code loads front matter that is not valid YAML, so each entry is read by itself. */
function frontMatterFields(yaml: string): Fields {
  const indent = /^[ \t]*(?=[^\s#])/m.exec(yaml)?.[0] ?? "";
  const entries = `\n${yaml}`.replaceAll(`\n${indent}`, "\n").split(BEFORE_KEY);
  return Object.fromEntries(
    entries.flatMap((entry) => {
      const [, key, value = ""] = /^\s*["']?([\w-]+)["']?[ \t]*:([^]*)$/.exec(entry) ?? [];
      return key ? [[key, yamlValue(key, value)]] : [];
    }),
  );
}

/** A description such as `[Beta]` or `Fixes bug #4` is words, whatever YAML makes of it. */
function yamlValue(key: string, text: string): unknown {
  const document = parseDocument(`value: ${text}`);
  if (document.errors.length || !isMap(document.contents) || document.contents.items.length > 1) return text;
  const node = document.get("value", true);
  if (/^(name|description)$/i.test(key) && !isScalar(node)) return text;
  if (/^description$/i.test(key) && isScalar(node) && node.type === "PLAIN" && /^.*\S +#/.test(text))
    return text;
  try {
    return groupOf(document.toJS()).value;
  } catch {
    // Such as `tools: *`, which YAML takes for an alias.
    return text;
  }
}
