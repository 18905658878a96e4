export const countWords = (text: string) => text.match(/[\p{L}\p{N}]\S*/gu)?.length ?? 0;

/** A rule of thumb that errs high: four ASCII characters to a token, and two of any other script. */
export function estimateTokens(text: string): number {
  const other = text.replace(/[\p{ASCII}]+/gu, "").length;
  return Math.ceil((text.length - other) / 4 + other / 2);
}

export const tokensOf = ({ system, messages }: { system: string; messages: { content: string }[] }) =>
  messages.reduce((sum, { content }) => sum + estimateTokens(content), estimateTokens(system));
