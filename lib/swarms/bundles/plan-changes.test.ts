import fs from "node:fs";
import path from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { auditSwarm, install, stage } from "@/lib/testing/bundles";
import { folderWith, writeFiles } from "@/lib/testing/folders";
import { buildBundle } from "./build-bundle";
import { openRepository } from "./disk/repository";
import { platformsBehind } from "./plan-changes";

const JUDGE = ".claude/agents/audit-judge.md";
const SETTINGS = ".claude/settings.json";

const whole = buildBundle(auditSwarm(), "claude-code");
const shortSwarm = auditSwarm({ stages: [stage("gather")] });
const short = buildBundle(shortSwarm, "claude-code");
const reporting = buildBundle(auditSwarm(), "claude-code", {
  board: { url: "http://127.0.0.1:3000", project: "acme" },
});

let folder: string;
beforeEach(() => void (folder = folderWith()));

const exists = (file: string) => fs.existsSync(path.join(folder, file));
const read = (file: string) => fs.readFileSync(path.join(folder, file), "utf8");
const write = (file: string, text: string) => writeFiles(folder, { [file]: text });

test("a second export changes nothing, even after git changed the line ends", () => {
  install(whole, folder);
  write(JUDGE, read(JUDGE).replaceAll("\n", "\r\n"));
  expect(install(whole, folder)).toEqual([]);
});

test("our stale files are pruned, and nobody else's", () => {
  write(".claude/agents/audit-mine.md", "mine");
  install(whole, folder);
  install(short, folder);
  expect(fs.readdirSync(path.join(folder, ".claude/agents"))).toEqual(["audit-gather.md", "audit-mine.md"]);
});

test("a shared file stays until the last platform has let go of it", () => {
  const card = ".tfw/workflows/audit/stages/judge.md";
  install(whole, folder);
  install(buildBundle(auditSwarm(), "codex"), folder);
  install(short, folder);
  expect(exists(card)).toBe(true);
  install(buildBundle(shortSwarm, "codex"), folder);
  expect(exists(card)).toBe(false);
});

test("a platform that still has the swarm as it was is named", () => {
  install(buildBundle(auditSwarm(), "codex"), folder);
  const { manifests } = openRepository(folder);
  expect([platformsBehind(whole, manifests), platformsBehind(short, manifests)]).toEqual([[], ["codex"]]);
});

test("an edited file is kept and reported each time, until --force", () => {
  install(whole, folder);
  write(JUDGE, "edited");
  for (const bundle of [whole, short, short])
    expect(install(bundle, folder)).toContainEqual(
      expect.objectContaining({ path: JUDGE, action: "keep", reason: "someone edited it" }),
    );
  expect(read(JUDGE)).toBe("edited");
  install(short, folder, { force: true });
  expect(exists(JUDGE)).toBe(false);
});

test("a swarm file that was edited in place stays its author's", () => {
  const source = ".tfw/workflows/audit/swarm.yaml";
  install(whole, folder);
  expect(install(whole, folder, { fromOwnSwarmFile: true })).toEqual([]);

  write(source, "# edited, and then exported from");
  expect(install(short, folder, { fromOwnSwarmFile: true }).map(({ path }) => path)).not.toContain(source);
  expect(install(whole, folder)).toContainEqual(expect.objectContaining({ path: source, action: "keep" }));
});

test("a file that someone wrote first is kept", () => {
  write(JUDGE, "mine");
  expect(install(whole, folder).find(({ action }) => action === "keep")?.reason).toBe(
    "swarmboard did not write it",
  );
  expect(read(JUDGE)).toBe("mine");
});

test("two swarms cannot claim one agent file", () => {
  install(buildBundle(auditSwarm({ stages: [stage("deep-dive")] }), "codex"), folder);
  const other = buildBundle(auditSwarm({ name: "audit-deep", stages: [stage("dive")] }), "codex");
  expect(() => install(other, folder)).toThrow('belongs to the swarm "audit"');
});

test("nothing is written through a link that leaves the repository", () => {
  const elsewhere = folderWith();
  fs.symlinkSync(elsewhere, path.join(folder, ".claude"));
  expect(() => install(whole, folder)).toThrow("a link leads out");
  expect([fs.readdirSync(elsewhere), fs.readdirSync(folder)]).toEqual([[], [".claude"]]);
});

test("a manifest cannot have other files or settings removed", () => {
  const manifest = ".tfw/workflows/audit/manifests/claude-code.json";
  install(whole, folder);
  write("README.md", "mine");
  write(manifest, read(manifest).replace(JUDGE, "README.md"));
  install(whole, folder, { force: true });
  expect(read("README.md")).toBe("mine");

  const settings = [{ path: ".claude/settings.json", at: ["deny"], item: "Bash" }];
  write(".claude/settings.json", '{"deny": ["Bash"]}');
  write(manifest, JSON.stringify({ ...JSON.parse(read(manifest)), settings }));
  install(whole, folder);
  expect(read(".claude/settings.json")).toContain("Bash");
});

describe("shared settings", () => {
  test("gain our hook, and lose it again, with the rest as it was", () => {
    const theirs = { model: "opus", hooks: { SubagentStop: [{ matcher: "mine", hooks: [] }] } };
    const text = `${JSON.stringify(theirs, null, "\t")}\n`;
    write(SETTINGS, text);
    install(reporting, folder);
    expect(JSON.parse(read(SETTINGS)).hooks.SubagentStop).toMatchObject([
      { matcher: "mine" },
      { matcher: "^(audit-gather|audit-judge)$" },
    ]);
    expect(install(reporting, folder)).toEqual([]);
    install(whole, folder);
    expect(read(SETTINGS)).toBe(text);
  });

  test.each(["{ // mine\n}", "[]", '{"hooks": []}'])(
    "are kept when they read %j, even with --force",
    (text) => {
      write(SETTINGS, text);
      expect(install(reporting, folder, { force: true }).find(({ path }) => path === SETTINGS)?.action).toBe(
        "keep",
      );
      expect(read(SETTINGS)).toBe(text);
    },
  );
});
