import {
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  parseDocument,
  visit,
  type Document,
  type YAMLError,
} from "yaml";
import type { z } from "zod";
import { AppError, messageOf } from "@/lib/core/errors";
import { cutOffOf } from "@/lib/tfw/yaml";
import { describeIssue, explainSwarmIssue } from "./describe-issue";
import { normaliseSpelling } from "./normalise-spelling";
import { MAX_SWARM_BYTES, swarmSchema, type Swarm } from "./schema";
import { skeleton } from "./skeleton";
import { isRecord } from "./values";

/** More than the fullest swarm has. The YAML parser takes quadratic time in keys and aliases. */
const MAX_TOKENS = 20_000;
const MAX_NESTING = 100;
const TOO_DEEP = new RegExp(`(?:[[{][^\\]}[{]{0,40}){${MAX_NESTING}}|(?:- +){${MAX_NESTING}}`);

export interface ParseProblem {
  line: number;
  message: string;
}

export interface ParsedSwarm {
  swarm?: Swarm;
  problems: ParseProblem[];
}

const refuse = (message: string, line = 1): ParsedSwarm => ({ problems: [{ line, message }] });

/** Checking, planning and starting a swarm each read the same file, as does every run of a batch. */
let last: { yaml: string; parsed: ParsedSwarm } | undefined;

/** Reads a swarm file, YAML or JSON. It gives either the swarm or its problems, each with its line. */
export function parseSwarm(yaml: string): ParsedSwarm {
  if (last?.yaml !== yaml) last = { yaml, parsed: parseAnew(yaml) };
  return structuredClone(last.parsed);
}

function parseAnew(yaml: string): ParsedSwarm {
  if (yaml.length > MAX_SWARM_BYTES)
    return refuse(`A swarm file may be at most ${MAX_SWARM_BYTES / 1024} kB.`);
  const text = unwrap(yaml);
  if (TOO_DEEP.test(text)) return refuse(`The file nests deeper than ${MAX_NESTING} levels.`);
  if (hasTooManyTokens(text)) return refuse("The file has more entries than any swarm can have.");

  const { document, lines } = readAsMeant(text);
  const [error] = document.errors;
  if (error) return refuse(explainSyntax(error), lines.linePos(error.pos[0]).line);

  const cut = cutOffText(document);
  if (cut !== undefined)
    return refuse(
      "From the # on, this text would be a comment. Put quotes around it.",
      lines.linePos(cut).line,
    );

  let value: unknown;
  try {
    value = document.toJS({ maxAliasCount: 100 });
  } catch (cause) {
    return refuse(messageOf(cause));
  }
  if (!isRecord(value)) return refuse("This is not a swarm file: it needs version, name and stages.");

  const { $schema, ...fields } = value;
  const result = swarmSchema.safeParse(normaliseSpelling(fields, swarmSchema), { error: explainSwarmIssue });
  if (result.success) return { swarm: result.data, problems: [] };
  const problems = result.error.issues
    .flatMap(oneIssuePerKey)
    .slice(0, 50)
    .map((issue) => ({
      line: lines.linePos(offsetOf(document.contents, issue.path)).line,
      message: describeIssue(issue),
    }));
  return { problems: problems.sort((a, b) => a.line - b.line) };
}

/** Like `parseSwarm`, for a caller that cannot go on without the swarm. */
export const readSwarm = (yaml: string, fileName = "swarm file") => requireSwarm(parseSwarm(yaml), fileName);

export function requireSwarm({ swarm, problems }: ParsedSwarm, fileName: string): Swarm {
  if (swarm) return swarm;
  const lines = problems.slice(0, 10).map(({ line, message }) => `${fileName}:${line}: ${message}`);
  throw new AppError("invalid", lines.join("\n"), { problems });
}

/** The YAML of a file that `parseSwarm` accepts, with its comments, for editing it. */
export const swarmDocumentOf = (yaml: string): Document => readAsMeant(unwrap(yaml)).document;

/** Evens out line ends and blanks a chat's code fence, keeping every line's number. */
function unwrap(text: string): string {
  const even = text.replace(/^\uFEFF/, "").replace(/\r\r?\n?/g, "\n");
  const fenced = /^(\s*)```\w* *(\n[^]*\n)```$/.exec(even.trimEnd());
  return fenced ? `${fenced[1]}${fenced[2]}` : even;
}

function hasTooManyTokens(text: string): boolean {
  let count = 0;
  for (const token of new Lexer().lex(text)) if (/^[^\s#]/.test(token) && ++count > MAX_TOKENS) return true;
  return false;
}

function readYaml(text: string) {
  const lines = new LineCounter();
  return { document: parseDocument(text, { lineCounter: lines, prettyErrors: false, merge: true }), lines };
}

/** YAML forbids spacing by tabs or no-break spaces, which editors and web pages produce all the same. */
function readAsMeant(text: string) {
  const typed = readYaml(text);
  if (!typed.document.errors.length && !/^\u00a0|^[ -]*\w+:\u00a0/m.test(text)) return typed;
  const respaced = readYaml(
    text
      .replace(/^[ \t\u00a0]+/gm, (indent) => indent.replaceAll("\t", "  ").replaceAll("\u00a0", " "))
      .replace(/^([ -]*\w+:)\u00a0/gm, "$1 "),
  );
  return respaced.document.errors.length ? typed : respaced;
}

/** Where the first unquoted sentence is that a # cuts short. */
function cutOffText(document: Document) {
  let offset: number | undefined;
  visit(document, {
    Scalar(_, node) {
      if (cutOffOf(node) && String(node.value).includes(" ")) offset ??= node.range?.[0];
    },
  });
  return offset;
}

function explainSyntax({ code, message }: YAMLError): string {
  if (code === "BLOCK_AS_IMPLICIT_KEY") return `${message}. Text that holds ": " needs quotes around it.`;
  if (code === "MULTILINE_IMPLICIT_KEY")
    return 'Each entry needs the form "key: value", and a comment starts with #.';
  if (code === "MULTIPLE_DOCS") return "A swarm file holds one swarm; a second document starts here.";
  if (code === "DUPLICATE_KEY") return "This key is given twice.";
  return `${message}.`;
}

const oneIssuePerKey = (issue: z.core.$ZodIssue): z.core.$ZodIssue[] =>
  issue.code === "unrecognized_keys"
    ? issue.keys.map((key) => ({ ...issue, path: [...issue.path, key] }))
    : [issue];

/** Where the value at `path` is, or else the nearest thing that should have held it. */
function offsetOf(node: unknown, [step, ...rest]: PropertyKey[], fallback = 0): number {
  if (isSeq(node) && typeof step === "number") {
    const item = node.items[step];
    return offsetOf(item, rest, (isNode(item) ? item.range?.[0] : undefined) ?? fallback);
  }
  if (!isMap(node) || typeof step !== "string") return fallback;
  const pair = node.items.findLast(
    ({ key }) => isScalar(key) && skeleton(String(key.value)) === skeleton(step),
  );
  return pair && isScalar(pair.key) ? offsetOf(pair.value, rest, pair.key.range?.[0]) : fallback;
}
