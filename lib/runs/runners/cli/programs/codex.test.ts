import { PassThrough, Readable } from "node:stream";
import { expect, test } from "vitest";
import { Allowance } from "@/lib/runs/tools/allowance";
import { Transcript } from "../transcript";
import { codex } from "./codex";

test.each([
  [2, 0],
  [4, 1],
])("%i searches against a limit of 2 give %i flags", async (searches, flags) => {
  const allowance = new Allowance({ files: 0, searches: 2, steps: 9 });
  const transcript = new Transcript({ allowance, emit() {}, spend() {}, async beforeNextCall() {} });
  const search = { type: "item.completed", item: { id: "1", type: "web_search", query: "caches" } };
  const events = Readable.from(Array(searches).fill(search));
  await codex.follow({ task: "", input: new PassThrough(), events, transcript, allowance });
  expect(transcript.flags).toHaveLength(flags);
});

test("it searches its provider's index, and cannot open a live page", async () => {
  expect(
    await codex.argsFor({
      mindsetFile: "mindset.md",
      tools: ["web-search"],
      env: { HOME: "none" },
      folder: "none",
    }),
  ).toContain('web_search="cached"');
});
