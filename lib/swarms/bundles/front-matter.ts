import { stringify } from "yaml";

/** The YAML between a Markdown file's opening rules, and what follows them. Line ends must be "\n". */
export function splitFrontMatter(text: string): { yaml?: string; body: string } {
  const [whole, yaml = ""] = /^\s*---[ \t]*\n((?:.*\n)*?)---[ \t]*(?:\n|$)/.exec(text) ?? [];
  return whole ? { yaml, body: text.slice(whole.length) } : { body: text };
}

/** Every string is quoted, because a platform skips a file that it cannot parse and says nothing. */
export function withFrontMatter(fields: Record<string, unknown>, body: string): string {
  const yaml = stringify(fields, {
    defaultKeyType: "PLAIN",
    defaultStringType: "QUOTE_DOUBLE",
    lineWidth: 0,
  });
  return `---\n${yaml}---\n\n${body}\n`;
}
