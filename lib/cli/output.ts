/** Without control characters, so that text from a file or a model cannot drive the terminal. */
export const printable = (text: string) => text.replace(/[^\P{Cc}\n\t]/gu, "");

/** A result, on standard output. */
export const print = (text: string) => void process.stdout.write(`${printable(text)}\n`);

/** JSON escapes the other control characters itself. */
export const printJson = (value: unknown) =>
  print(
    JSON.stringify(value, null, 2).replace(
      /[\x7f-\x9f]/g,
      (control) => `\\u00${control.charCodeAt(0).toString(16)}`,
    ),
  );

/** Progress or a warning, on standard error. */
export const tell = (text: string) => void process.stderr.write(`${printable(text)}\n`);

/** Rewrites one line on a terminal, and is silent elsewhere. Call it with "" to clear the line. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${printable(text)}`);
}
