import { format } from "prettier";
import { expect, test } from "vitest";
import { readSwarm } from "../parse-swarm";
import { auditSwarm, install, leadsSwarm, stage } from "@/lib/testing/bundles";
import { filesIn, folderWith, writeFiles } from "@/lib/testing/folders";
import { buildBundle } from "./build-bundle";
import { readPickedFiles } from "./disk/read-picked-files";
import released from "./fixtures/released-bundle.json";
import { importSwarms } from "./import/import-swarms";
import { meansTheSame } from "./meaning";

const JUDGE = ".claude/agents/audit-judge.md";
const TEXT =
  "Be *exact*,\nand __brief__:\n* one\n* two\n\n```js\nlet f = x => 'a'\n```\n\n```json\n{\"a\":[1,2]}\n```";
const UNUSUAL = {
  proseWrap: "always",
  printWidth: 50,
  singleQuote: true,
  useTabs: true,
  endOfLine: "crlf",
} as const;

const bundleWith = (text: string) =>
  buildBundle(auditSwarm({ stages: [stage("judge", { mindset: { name: "Judge", text } })] }), "claude-code");

async function reformat(folder: string, options = {}) {
  for (const [filepath, bytes] of Object.entries(filesIn(folder)))
    writeFiles(folder, { [filepath]: await format(bytes.toString(), { ...options, filepath }) });
  return folder;
}

const edit = (folder: string, path: string, from: string, to: string) =>
  writeFiles(folder, { [path]: filesIn(folder)[path]!.toString().replace(from, to) });

const keptBy = (changes: ReturnType<typeof install>) =>
  changes.filter(({ action }) => action === "keep").map(({ path }) => path);

test.each([{}, UNUSUAL])("a bundle formatted with %j is no drift, and is still updated", async (options) => {
  const folder = folderWith();
  install(bundleWith(TEXT), folder);
  await reformat(folder, options);
  expect(install(bundleWith(TEXT), folder)).toEqual([]);
  expect(importSwarms(await readPickedFiles([folder])).found[0]?.warnings).toEqual([]);

  expect(keptBy(install(bundleWith("Be kind."), folder))).toEqual([]);
  expect(filesIn(folder)[JUDGE]!.toString()).toContain("Be kind.");
});

test("a formatted bundle with items, a loop and a branch is no drift", async () => {
  const folder = folderWith();
  const bundle = buildBundle(leadsSwarm(), "claude-code", {
    board: { url: "https://b.example.com", project: "a" },
  });
  install(bundle, folder);
  expect(install(bundle, await reformat(folder, UNUSUAL))).toEqual([]);
});

test("an edit of a formatted file is kept, and so is the way back from it", async () => {
  const folder = folderWith();
  install(bundleWith(TEXT), folder);
  edit(await reformat(folder), JUDGE, "exact", "vague");
  expect(keptBy(install(bundleWith("Be kind."), folder))).toEqual([JUDGE]);
  edit(folder, JUDGE, "vague", "exact");
  expect(keptBy(install(bundleWith("Be kind."), folder))).toEqual([]);
});

test("a swarm whose only change is a line break is exported again", () => {
  const folder = folderWith();
  install(bundleWith("One two."), folder);
  install(bundleWith("One\ntwo."), folder);
  expect(filesIn(folder)[JUDGE]!.toString()).toContain("One\ntwo.");
});

test("the first release's bundle is updated after formatting, but for an edited file", async () => {
  const edited = ".tfw/workflows/research/templates/gather.md";
  const folder = edit(await reformat(folderWith(released), UNUSUAL), edited, "Gaps", "Holes");
  const swarm = readSwarm(released[".tfw/workflows/research/swarm.yaml"]);
  for (const one of swarm.stages) one.instructions += " Be brief.";
  expect(keptBy(install(buildBundle(swarm, "claude-code"), folder))).toEqual([edited]);
}, 60_000);

test("the first release's bundle imports, and only a template that a person changed counts as edited", async () => {
  const edited = ".tfw/workflows/research/templates/extract.md";
  const { found, warnings } = importSwarms(
    await readPickedFiles([edit(folderWith(released), edited, "Findings", "Notes")]),
  );
  expect(warnings).toEqual([]);
  expect(found).toMatchObject([
    {
      swarm: readSwarm(released[".tfw/workflows/research/swarm.yaml"]),
      warnings: [expect.stringContaining(`${edited} differs`)],
    },
  ]);
});

test("without recorded meanings, a formatted bundle is updated from a swarm file that was edited in place", async () => {
  const bundleOf = (text: string) =>
    buildBundle(
      auditSwarm({ stages: [stage("judge", { instructions: text, sections: ["Gaps"] })] }),
      "claude-code",
    );
  const folder = folderWith();
  install(bundleOf("One\ntwo."), folder);
  edit(folder, ".tfw/workflows/audit/manifests/claude-code.json", '"meanings"', '"unknown"');
  edit(await reformat(folder), ".tfw/workflows/audit/swarm.yaml", "two", "three");
  expect(keptBy(install(bundleOf("One\nthree."), folder, { fromOwnSwarmFile: true }))).toEqual([]);
});

test.each([
  ["a.yaml", "a: 1\n", "a: 1 # agreed\n"],
  ["a.toml", 'a = "#"\n', 'a = "#" # agreed\n'],
  ["a.md", "One.\n", "One. <!-- agreed -->\n"],
  ["a.md", "| a |\n|---|\n| b |\n", "| a |\n|---|\n| b | c |\n"],
  ["a.md", "- [ ] a\n", "- [x] a\n"],
  ["a.md", "- a\n- b\n", "- a\n  - b\n"],
  ["a.md", "```py\nif a:\n  b\n  c\n```\n", "```py\nif a:\n  b\nc\n```\n"],
  ["a.md", "---\ntools: Read\n---\nOne.\n", "---\ntools: Bash\n---\nOne.\n"],
])("in %s, %j to %j is an edit", (path, before, after) => {
  expect(meansTheSame(path, before, after)).toBe(false);
});

test("a TOML file's quotes and spacing are formatting", () => {
  expect(meansTheSame("a.toml", 'name = "a"\n', "name   = 'a'\r\n\r\n")).toBe(true);
});

test("a manifest that only lacks meanings, as the first release wrote it, is no drift", () => {
  const folder = folderWith();
  const path = ".tfw/workflows/audit/manifests/claude-code.json";
  install(bundleWith(TEXT), folder);
  const { meanings, ...older } = JSON.parse(filesIn(folder)[path]!.toString());
  writeFiles(folder, { [path]: JSON.stringify(older) });
  expect(install(bundleWith(TEXT), folder)).toEqual([]);
  install(bundleWith("Be kind."), folder);
  expect(JSON.parse(filesIn(folder)[path]!.toString()).meanings[JUDGE]).toBeDefined();
});
