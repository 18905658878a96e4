import { expect, test, vi } from "vitest";
import { UNCLEAR } from "@/lib/testing/unclear-project";
import { assembleTask } from "@/lib/tfw/assemble-task";
import { readDocument } from "@/lib/tfw/read-document";
import { toReport } from "@/lib/tfw/report";
import { print } from "./output";
import { printReport } from "./print-report";

vi.mock("./output");

test("the summary marks a guess, and counts only sure survivors", () => {
  const documents = Object.entries(UNCLEAR).map(([path, text]) => ({
    path,
    facts: readDocument(path, text),
  }));
  printReport(toReport([assembleTask({ key: "UN-1", folder: null, documents })]), {});
  expect(vi.mocked(print).mock.calls.flat().slice(1)).toEqual([
    "  H1  confirmed           A queue keeps uploads fast",
    "  H2  confirmed? (guess)  One worker is enough",
    "  H3  unknown             Retries need no limit",
    "  iteration 1: complete, configurations: 4 (1 survived, 3 unclear)",
  ]);
});
