import fc from "fast-check";
import { expect, test } from "vitest";
import { splitLines } from "./split-lines";

const awkward = fc.string({ unit: fc.constantFrom(...'"\\[],{}\n\u2028a'), maxLength: 8 });
const rowsOf = fc.array(fc.array(fc.option(awkward), { minLength: 1, maxLength: 3 }), { minLength: 1 });

test("a long line comes as lines of whole rows, wherever the chunks end", () =>
  fc.assert(
    fc.asyncProperty(awkward, rowsOf, fc.integer({ min: 1, max: 40 }), async (table, rows, size) => {
      const header = { migrations: [{ name: table }, { name: "b" }] };
      const line = { table, columns: [table, "b"] };
      const text = [header, { ...line, rows }, { ...line, rows }]
        .map((one) => JSON.stringify(one))
        .join("\n");
      async function* chunks() {
        for (let at = 0; at < text.length; at += size) yield text.slice(at, at + size);
      }
      const read = [];
      for await (const one of splitLines(chunks(), 1)) read.push(JSON.parse(one));
      expect(read).toEqual([header, ...[...rows, ...rows].map((row) => ({ ...line, rows: [row] }))]);
    }),
    { seed: 1 },
  ));
