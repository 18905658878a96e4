import { renderTable } from "@/lib/tfw/markdown/table";
import { oneLine } from "@/lib/core/text";

/** A Markdown code span that no character of the text can break out of. */
export function code(text: string): string {
  const longest = Math.max(0, ...[...text.matchAll(/`+/g)].map(([run]) => run.length));
  const fence = "`".repeat(longest + 1);
  return longest ? `${fence} ${text} ${fence}` : `${fence}${text}${fence}`;
}

/** A person's words on one line, with nothing in them read as markup. */
export const literal = (text: string) => oneLine(text).replace(/[\\`*_[\]<>#~&]/g, "\\$&");

export const codeList = (items: string[]) => items.map(code).join(", ");

export const snippet = (language: string, text: string) => `\`\`\`${language}\n${text}\n\`\`\``;

export const table = (header: string[], rows: string[][]) =>
  renderTable(header, rows, (cell) => cell.replaceAll("|", "\\|"));
