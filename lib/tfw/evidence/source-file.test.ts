import fc from "fast-check";
import { expect, it } from "vitest";
import { locate } from "../locate";
import { readSource, sourceIdOf, sourcePath, withDetails, writeSource } from "./source-file";

it("knows a source by its place and name alone", () => {
  const path = sourcePath("tasks/T-1__cache", "S3", "RES: iteration 2 / Phase B");
  expect([path, sourceIdOf(path)]).toEqual(["tasks/T-1__cache/sources/S3__res_iteration_2_phase_b.md", "S3"]);
  expect(locate(path)).toMatchObject({ kind: "source", taskKey: "T-1", iteration: null, phase: null });
  for (const other of ["sources/notes.md", "research/sources/S1__a.md"])
    expect(locate(`tasks/T-1__cache/${other}`).kind).toBe("other");
});

it("reads back what it wrote, whatever the details and the text try", () => {
  const piece = fc.constantFrom(
    "a",
    "---",
    "\n",
    "\n---\n",
    "disputed: x",
    '"',
    "#",
    ": ",
    "\\",
    "null",
    "“b”",
    "\t",
  );
  const text = fc.array(piece, { maxLength: 8 }).map((pieces) => pieces.join(""));
  const property = fc.property(text, text, (words, body) => {
    const details = { title: `T${words}.`, authors: [`A${words}.`] };
    expect(readSource(writeSource(details, `${body}\n`))).toEqual({
      details,
      body: `${body}\n`,
      bodyLine: expect.any(Number),
    });
  });
  fc.assert(property, { seed: 17, numRuns: 300 });
});

it("changes some details and keeps the rest", () => {
  const text = "---\r\ntitle: A\r\nshelf: 4 # mine\r\n---\r\nText\r\n";
  const disputed = withDetails(text, { disputed: "Retracted: see the note" });
  expect(readSource(disputed)).toMatchObject({
    details: { disputed: "Retracted: see the note" },
    bodyLine: 6,
  });
  expect(withDetails(disputed, { disputed: undefined })).toBe(text);
});
