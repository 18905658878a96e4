import { renderTable } from "@/lib/markdown/table";
import { oneLine } from "@/lib/text";

/** Whatever the text holds, it stays inside the span. */
export function code(text: string): string {
  const longest = Math.max(0, ...[...text.matchAll(/`+/g)].map(([run]) => run.length));
  const fence = "`".repeat(longest + 1);
  return longest ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`;
}

/** A person's words on one line, with nothing in them read as markup. */
export const literal = (text: string) => oneLine(text).replace(/[\\`*_[\]<>#~&]/g, "\\$&");

export const codeList = (items: string[]) => items.map(code).join(", ");

export const fenced = (language: string, text: string) => `\`\`\`${language}\n${text}\n\`\`\``;

export const bullets = (items: Block[]) =>
  present(items)
    .map((item) => `- ${item}`)
    .join("\n");

export const steps = (items: Block[]) =>
  present(items)
    .map((item, index) => `${index + 1}. ${item.replace(/\n(?=.)/g, "\n   ")}`)
    .join("\n");

export const table = (header: string[], rows: string[][]) =>
  renderTable(header, rows, (cell) => cell.replaceAll("|", "\\|"));

type Block = string | false | undefined;

const present = (items: Block[]) => items.filter((item): item is string => Boolean(item));

/** Paragraphs, without those that do not apply. */
export const blocks = (...items: Block[]) => present(items).join("\n\n");
