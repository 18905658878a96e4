import { Document, isScalar, visit } from "yaml";
import { cutOffOf } from "@/lib/tfw/yaml";
import { limitsSchema, mindsetSchema, PLATFORMS, stageSchema, swarmSchema, type Swarm } from "./schema";
import { isRecord } from "./values";

const KEY_ORDER: Record<string, readonly string[]> = {
  "": Object.keys(swarmSchema.shape),
  stages: Object.keys(stageSchema.shape),
  mindset: Object.keys(mindsetSchema.shape),
  each: ["stage", "section"],
  if: ["stage", "outcome"],
  repeat: ["from", "while", "max"],
  limits: Object.keys(limitsSchema.shape),
  platforms: PLATFORMS,
};

const ON_ONE_LINE = ["inputs", "tools", "outcomes", "each", "if", "repeat"];

/** The same swarm always gives the same text, so that a diff shows changes and nothing else. */
export function stringifySwarm(swarm: Swarm): string {
  return stringifyDocument(new Document(inKeyOrder(swarm, ""), { aliasDuplicateObjects: false }));
}

/** A paragraph stays on one line: editors and diffs wrap it to their own width, and a change to it moves no other text. */
export function stringifyDocument(document: Document): string {
  visit(document, {
    Pair(_, { key, value }) {
      // A key that was just set is a plain string, and no node yet.
      if (ON_ONE_LINE.includes(String(isScalar(key) ? key.value : key)))
        Object.assign(value ?? {}, { flow: true });
    },
    Scalar(_, node) {
      if (!node.comment || !/^[^\n]* [^\n]*$/.test(String(node.value))) return;
      node.type ??= "PLAIN";
      // Unquoted, a sentence before a comment such as "#2" would be refused as cut short.
      if (cutOffOf(node)) node.type = "QUOTE_DOUBLE";
    },
  });
  return document.toString({ lineWidth: 0, flowCollectionPadding: false });
}

function inKeyOrder(value: unknown, parent: string): unknown {
  if (Array.isArray(value)) return value.map((item) => inKeyOrder(item, parent));
  if (!isRecord(value)) return value;
  const keys = (KEY_ORDER[parent] ?? Object.keys(value).sort()).filter((key) => value[key] !== undefined);
  return Object.fromEntries(keys.map((key) => [key, inKeyOrder(value[key], key)]));
}
