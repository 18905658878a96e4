/** How much a line of rows holds. A row that is larger has a line of its own. */
export const LINE_BYTES = 2_000_000;

/**
 * An archive's lines, each a whole JSON value. A line of rows that is over the limit comes as several, split
 * between rows and each with the line's own opening: release 0.1 wrote lines of hundreds of megabytes.
 *
 * Not `readline`, which holds a whole line, and also breaks at U+2028, a character that JSON leaves as it is.
 */
export async function* splitLines(chunks: AsyncIterable<string>, limit = LINE_BYTES): AsyncGenerator<string> {
  let line = "";
  /** `{"table":…,"columns":[…],"rows":[`, once the line's first row has begun. */
  let opening = "";
  let openArrays = 0;
  let inString = false;
  /** Where in the chunk the character after a backslash stands. */
  let escapedAt = -1;

  for await (const chunk of chunks) {
    let taken = 0;
    for (const { 0: mark, index } of chunk.matchAll(/["\\[\]\n]/g)) {
      if (index === escapedAt) continue;
      if (mark === "\n") {
        yield line + chunk.slice(taken, index);
        [line, opening, taken] = ["", "", index + 1];
      } else if (mark === "\\") escapedAt = index + 1;
      else if (mark === '"') inString = !inString;
      else if (inString) continue;
      else if (mark === "]") openArrays--;
      // Rows are the only arrays inside an array.
      else if (++openArrays === 2) {
        line += chunk.slice(taken, index);
        taken = index;
        if (!opening) opening = line;
        else if (line.length > limit) {
          yield `${line.slice(0, -",".length)}]}`;
          line = opening;
        }
      }
    }
    line += chunk.slice(taken);
    escapedAt -= chunk.length;
  }
  if (line) yield line;
}
