import path from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { folderWith } from "@/lib/testing/folders";
import { verify } from "./verify";

const FILES = {
  "tasks/T-1__cache/sources/S1__test.md":
    '---\ntitle: Test\n---\n<!-- page 3 -->\nLatency fell by 48%. See [S9: "x"].\n',
  "tasks/T-1__cache/notes.md": '[S1: "Latency fell by 84%"]\n\n[S1: "Latency … 48%"] [S1]\n',
  "tasks/T-2__cost/notes.md": 'We use [S3].\n[T-1/S1: "fell by 48%"]\n',
  ".tfw/templates/gather.md": '[T-1/S1: "the exact words"]\n',
};

async function run(folder, options = {}) {
  const write = vi.spyOn(process.stdout, "write").mockClear().mockReturnValue(true);
  onTestFinished(() => void (process.exitCode = undefined));
  await verify(folder, options);
  return { out: write.mock.calls.map(([text]) => text).join(""), code: process.exitCode ?? 0 };
}

it("names each quotation that fails or is shortened, and exits with 1", async () => {
  const root = folderWith(FILES);
  expect(await run(root)).toEqual({
    code: 1,
    out: `${root}/tasks/T-1__cache/notes.md:1: Quote altered: [S1: "Latency fell by 84%"]
  the source says on page 3: "Latency fell by 48%"
${root}/tasks/T-1__cache/notes.md:3: Quote found, shortened: [S1: "Latency … 48%"]
  left out: "fell by"
Citations: 1 found, 1 shortened, 1 unquoted, 1 altered.
`,
  });
});

it("checks a task's folder alone, with the sources of the tasks beside it", async () => {
  const { out, code } = await run(path.join(folderWith(FILES), "tasks/T-2__cost"), { json: true });
  expect([code, JSON.parse(out).citations]).toEqual([
    0,
    [
      {
        file: "notes.md",
        line: 2,
        task: "T-1",
        source: "S1",
        quote: "fell by 48%",
        result: "found",
        page: 3,
      },
    ],
  ]);
});

it("does not pass a folder in which it could check nothing", async () => {
  await expect(run(folderWith({ "notes.md": '[S1: "x"]' }))).rejects.toThrow("holds no task");
});
