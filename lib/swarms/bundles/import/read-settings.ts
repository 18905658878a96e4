import { baseName } from "@/lib/projects/documents/path-rules";
import type { Platform } from "@/lib/swarms/schema";
import { isRecord } from "@/lib/swarms/values";
import { groupOf, isToml, parseFile, textOf, type Fields, type PickedFile } from "./parse-file";
import { resolveFrom } from "./places";

/** What a settings file says of one agent. */
export interface Entry {
  name: string;
  fields: Fields;
  /** The agent's own file, where the entry names it. */
  file?: string;
}

interface Settings {
  platform: Platform;
  entries: Entry[];
  /** The file's other keys that affect every agent. Their values may be secrets, and are never read. */
  shared: string[];
}

const SHARED =
  /^(permissions?|tools|hooks|env|model|sandbox|approval_policy|web_search|mcp|(developer_)?instructions)/i;

/** Throws an Error that says why the file cannot be read. */
export function readSettings(picked: PickedFile): Settings {
  const { fields } = parseFile(picked);
  const shared = Object.keys(fields).filter((key) => SHARED.test(key));
  if (isToml(picked.path)) {
    const entries = entriesOf(fields.agents).map(({ name, fields: { config_file, ...others } }) => {
      const file = textOf(config_file);
      return { name, fields: others, file: file && resolveFrom(picked.path, file) };
    });
    return { platform: "codex", entries, shared };
  }
  if (baseName(picked.path).startsWith("opencode"))
    return { platform: "opencode", entries: [fields.agent, fields.agents].flatMap(entriesOf), shared };
  const entries = entriesOf(groupOf(fields.agents).overrides);
  const isGemini = entries.length > 0 || picked.path.includes(".gemini/");
  return { platform: isGemini ? "gemini-cli" : "claude-code", entries, shared };
}

const entriesOf = (group: unknown): Entry[] =>
  Object.entries(groupOf(group)).flatMap(([name, fields]) => (isRecord(fields) ? { name, fields } : []));
