import { expect, test, vi } from "vitest";
import { db } from "@/lib/core/db/client";
import { ADMIN_TOKEN } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { folderWith, writeFiles } from "@/lib/testing/folders";
import { projectWith } from "@/lib/testing/sample-project";
import { useModelServer } from "@/lib/testing/runs";
import { serveApi } from "@/lib/testing/serve-api";
import { article, serveSite } from "@/lib/testing/site";
import { TASK_FILES, TASK_FOLDER } from "@/lib/testing/small-swarm";
import { createProgram } from "../program";

useDatabase();
useModelServer();

async function run(project: string, ...words: string[]) {
  vi.stubEnv("SWARMBOARD_URL", await serveApi());
  vi.stubEnv("SWARMBOARD_TOKEN", ADMIN_TOKEN);
  const spies = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, "write").mockReturnValue(true),
  );
  try {
    await createProgram().parseAsync([...words, "--project", project], { from: "user" });
    const [out, err] = spies.map(({ mock }) => mock.calls.map(([text]) => text).join(""));
    return { out, err, code: process.exitCode ?? 0 };
  } finally {
    for (const spy of spies) spy.mockRestore();
    process.exitCode = 0;
  }
}

test("a bad file or page does not lose the others", async () => {
  const project = await projectWith(TASK_FILES);
  const folder = folderWith({ "bad.pdf": "no PDF", "a.txt": "Most reads repeat within a minute." });
  const { url, pages } = await serveSite({ "/a": article("A", "First."), "/b": article("B", "Second.") });
  const given = [`${folder}/bad.pdf`, `${folder}/gone.txt`, `${folder}/a.txt`, `${url}/a`, `${url}/b`];
  const added = await run(project, "source", "add", "T-1", ...given, "--json");
  expect(added).toMatchObject({ code: 1, err: expect.stringContaining("bad.pdf is not a PDF") });
  expect(JSON.parse(added.out).items.map(({ id, title }) => `${id} ${title}`)).toEqual([
    "S1 a",
    "S2 A",
    "S3 B",
  ]);

  Object.assign(pages, { "/a": 503, "/b": article("B", "Second, corrected.") });
  const refreshed = await run(project, "source", "refresh", "T-1");
  expect(refreshed).toMatchObject({ code: 1, out: "T-1/S3 has new text, as revision 2: B\n" });
  expect(refreshed.err).toContain("The stored copy of S2 stays");

  writeFiles(folder, { "a.txt": "Most reads repeat within an hour." });
  expect((await run(project, "source", "add", "T-1", `${folder}/a.txt`)).out).toContain("S1 has new text");
});

test("a run and an experiment are limited to sites and dates", async () => {
  const project = await projectWith(TASK_FILES);
  const common = ["T-1", "--swarm", "research", "--model", "compatible:small"];
  const sites = ["--site", "a.test", "--site", "https://b.test/"];
  const days = ["--from", "2024-01-01", "--to", "2024-12-31"];
  const { out, err } = await run(project, "run", ...common, ...sites, ...days);
  expect(err).toContain("pages on a.test or b.test, published from 2024-01-01 to 2024-12-31");
  expect((await db().run.findUniqueOrThrow({ where: { id: out.trim() } })).options.settings.within).toEqual({
    sites: ["a.test", "b.test"],
    from: "2024-01-01",
    to: "2024-12-31",
  });
  const trial = ["--trials", "1", "--judge", "compatible:judge", "--dry-run"];
  await expect(run(project, "experiment", ...common, ...trial, "--from", "last year")).rejects.toThrow(
    "must be a date",
  );
});

test("an import offers a task's files as sources, and adds them when asked", async () => {
  const project = await projectWith({});
  const folder = folderWith({
    ...TASK_FILES,
    [`${TASK_FOLDER}/data/sales.csv`]: "Year,Sales\n2030,7\n",
    [`${TASK_FOLDER}/ignored.csv`]: "Name,Salary\nAda,1\n",
    ".gitignore": "ignored.csv\n",
    "costs.csv": "Year,Costs\n2030,5\n",
  });
  const { err } = await run(project, "import", folder);
  expect(err).toMatch(/1 file in the tasks' folders .* --sources[^]*costs.csv[^]*source add TASK FILE/);
  expect((await run(project, "import", folder, "--sources")).out).toContain("T-1/S1 was added: sales");
  await run(project, "import", folder, "--sources");
  expect((await run(project, "source", "list", "T-1")).out).toBe("S1  sales  sales.csv\n");
});
