import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { zipOf } from "@/lib/core/zip";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { folderWith } from "@/lib/testing/folders";
import { readFolder } from "../disk/read-folder";
import { readZip } from "./read-zip";

const TREE = {
  ".gitignore": "build/\n*.draft.md\n",
  ".env": "KEY=secret",
  "README.md": "kept",
  "build/out.md": "ignored",
  "docs/.gitignore": "!plan.draft.md\nprivate.md\n",
  "docs/idea.draft.md": "ignored",
  "docs/plan.draft.md": "taken back in",
  "docs/private.md": "ignored",
  "node_modules/x/README.md": "clutter",
  "src/main.ts": "code",
};
const KEPT = ["README.md", "docs/plan.draft.md"];

const pathsOf = (files) => files.map((file) => file.path).sort();
const zipped = async (files, prefix = "") =>
  new Blob([
    await zipOf(Object.fromEntries(Object.entries(files).map(([name, text]) => [prefix + name, text]))),
  ]);

describe("the same files are kept from", () => {
  test.each([
    ["a folder", () => readFolder(folderWith(TREE))],
    ["a zip", async () => readZip(await zipped(TREE), "shop.zip")],
    ["a zip of the folder", async () => readZip(await zipped(TREE, "shop-main/"), "shop.zip")],
    [
      "a git checkout",
      () => {
        const root = folderWith(TREE);
        execFileSync("git", ["init", "-q", root]);
        return readFolder(root);
      },
    ],
  ])("%s", async (_, read) => {
    const { files, skipped, leftOut } = await read();
    expect(pathsOf(files)).toEqual(KEPT);
    expect(skipped).toEqual([{ path: ".env", reason: "env files may hold secrets" }]);
    expect(pathsOf(leftOut)).toEqual([
      ".gitignore",
      "build/",
      "docs/.gitignore",
      "docs/idea.draft.md",
      "docs/private.md",
      "node_modules/",
      "src/main.ts",
    ]);
  });
});

describe.each([
  ["a folder", (files) => readFolder(folderWith(files))],
  ["a zip", async (files) => readZip(await zipped(files, "shop/"), "shop.zip")],
])("in %s", (_, read) => {
  test("other repositories are left out and named, but not the project's own parts", async () => {
    const own = [".tfw/README.md", "tasks/AB-1__a/HL.md", "tasks/AB-2__b/HL.md"];
    const { files, skipped } = await read({
      ...Object.fromEntries(own.map((name) => [name, "x"])),
      ".tfw/.git": "gitdir: elsewhere",
      "tasks/.git": "gitdir: elsewhere",
      "tasks/AB-2__b/.git": "gitdir: elsewhere",
      "trees/AB-1__a/.git": "gitdir: elsewhere",
      "trees/AB-1__a/tasks/AB-1__a/HL.md": "x",
      "vendor/kit/.git/HEAD": "ref: refs/heads/main",
      "vendor/kit/README.md": "x",
    });
    expect([pathsOf(files), pathsOf(skipped)]).toEqual([own, ["trees/AB-1__a/", "vendor/kit/"]]);
  });

  test("a .gitignore that PowerShell wrote in UTF-16 is honoured", async () => {
    const rules = Buffer.from("\ufeffprivate.md\r\n", "utf16le");
    const { files } = await read({ ".gitignore": rules, "private.md": "x", "a.md": "x" });
    expect(pathsOf(files)).toEqual(["a.md"]);
  });

  test("names from macOS are composed", async () => {
    const name = "tasks/ЙОД-1__новый/résumé.md";
    expect(pathsOf((await read({ [name.normalize("NFD")]: "x" })).files)).toEqual([name]);
  });
});

test("of two names that differ only in their Unicode form, one is skipped by name", async () => {
  const { files, skipped } = await readZip(await zipped({ "é.md": "x", "e\u0301.md": "y" }), "a.zip");
  expect([pathsOf(files), pathsOf(skipped)]).toEqual([["é.md"], ["e\u0301.md"]]);
});

test("links are reported and never followed", async () => {
  const root = folderWith({ "a.md": "kept" });
  fs.symlinkSync(folderWith({ "secret.md": "outside" }), path.join(root, "linked"));
  const { files, skipped } = await readFolder(root);
  expect([pathsOf(files), skipped]).toEqual([["a.md"], [{ path: "linked", reason: "it is a link" }]]);
});

describe("a zip", () => {
  /** Sets the unpacked size in every entry of the index. */
  async function claiming(size, files) {
    const zip = Buffer.from(await zipOf(files));
    for (let at = zip.indexOf("PK\x01\x02"); at >= 0; at = zip.indexOf("PK\x01\x02", at + 1))
      zip.writeUInt32LE(size, at + 24);
    return new Blob([zip]);
  }

  /** Without the flag that marks a name as UTF-8. */
  async function namedInBytes(name) {
    const standIn = "#".repeat(name.length);
    const zip = Buffer.from(await zipOf({ [standIn]: "x" }));
    for (let at = zip.indexOf(standIn); at >= 0; at = zip.indexOf(standIn)) name.copy(zip, at);
    return new Blob([zip]);
  }

  test.each([
    ["CP866", "tasks/СКЛАД-4__остатки/заметки.md"],
    ["CP866", "tasks/AB-1__кэш/research/iter1/RES.md"],
    ["CP850", "tasks/AB-1__Größe_für_Käufer/HL.md"],
    ["CP932", "tasks/AB-1__検索の改善/HL.md"],
  ])("with names in %s is read so, and says so", async (codePage, name) => {
    const { files, warnings } = await readZip(await namedInBytes(iconv.encode(name, codePage)), "a.zip");
    expect(pathsOf(files)).toEqual([name]);
    expect(warnings).toMatchObject([{ file: name, message: expect.stringContaining(codePage) }]);
  });

  test("from macOS, whose names are UTF-8 without saying so, needs no warning", async () => {
    const { files, warnings } = await readZip(
      await namedInBytes(Buffer.from("отчёт.md".normalize("NFD"))),
      "a.zip",
    );
    expect([pathsOf(files), warnings]).toEqual([["отчёт.md"], []]);
  });

  test("whose entry leaves its folder loses only that entry", async () => {
    const { files, skipped } = await readZip(await zipped({ "../evil.md": "x", "a.md": "x" }), "a.zip");
    expect([pathsOf(files), pathsOf(skipped)]).toEqual([["a.md"], ["../evil.md"]]);
  });

  test("that would unpack to too much is refused from its index", async () => {
    const files = Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`${n}.md`, "x"]));
    await expect(readZip(await claiming(8_000_000, files), "a.zip")).rejects.toMatchObject({
      code: "too_large",
    });
  });

  test("cannot unpack to more than it claims", async () => {
    const { files } = await readZip(await claiming(10, { "a.md": "x".repeat(100_000) }), "a.zip");
    await expect(files[0].read()).rejects.toThrow();
  });

  test("that is something else says so", async () => {
    await expect(readZip(new Blob(["plain text"]), "a.zip")).rejects.toThrow("a.zip is not a readable zip");
  });
});
