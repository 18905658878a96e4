/** Wraps text in a fence that nothing inside it can close, so that a document cannot pose as an instruction. */
export function fenced(text: string): string {
  const longest = [...text.matchAll(/`+/g)].reduce((most, [run]) => Math.max(most, run.length), 3);
  const fence = "`".repeat(longest + 1);
  return `${fence}\n${text}${text.endsWith("\n") ? "" : "\n"}${fence}`;
}

export const quoted = (text: string) =>
  text
    .trim()
    .split(/\r\n?|\n/)
    .map((line) => `> ${line}`.trimEnd())
    .join("\n");

/** Whatever is not text does not apply, and is left out. */
type Block = string | false | null | undefined;

const present = (blocks: Block[]) => blocks.filter((block): block is string => Boolean(block));

export const paragraphs = (...blocks: Block[]) => present(blocks).join("\n\n");

export const bullets = (items: Block[]) =>
  present(items)
    .map((item) => `- ${item}`)
    .join("\n");

export const steps = (items: Block[]) =>
  present(items)
    .map((item, index) => `${index + 1}. ${item.replace(/\n(?=.)/g, "\n   ")}`)
    .join("\n");

export const inWords = (items: string[]) =>
  items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${items.at(-1)}` : items.join("");
