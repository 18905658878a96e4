import { expect, test } from "vitest";
import { restClient } from "@/lib/testing/api";
import { useDatabase } from "@/lib/testing/database";
import { projectWith } from "@/lib/testing/sample-project";
import { deleteFile, listFolder } from "./contracts";

useDatabase();

test("a folder lists its folders, then its files, a page at a time", async () => {
  const api = restClient();
  const project = await projectWith({
    "a_😀/a.md": "1",
    "a_😀/gone.md": "1",
    "a_😀/z/one.md": "12",
    "a_😀/z/deep/two.md": "345",
    "ab😀/other.md": "1",
  });
  await api.call(deleteFile, { project, path: "a_😀/gone.md" });

  const first = await api.call(listFolder, { project, folder: "a_😀", limit: 1 });
  expect(first.items).toMatchObject([{ name: "z", isFolder: true, files: 2, size: 5 }]);
  expect(await api.call(listFolder, { project, folder: "a_😀/", cursor: first.nextCursor })).toMatchObject({
    items: [{ name: "a.md", isFolder: false }],
    nextCursor: null,
  });
  expect((await api.call(listFolder, { project })).items).toHaveLength(2);
});

test("numbers in names are in the order that people count", async () => {
  const names = ["T-1__z.md", "T-2__a.md", "T-10__a.md", "T-20260101101010.md"];
  const project = await projectWith(Object.fromEntries(names.map((name) => [name, "1"])));
  expect((await restClient().call(listFolder, { project })).items.map(({ name }) => name)).toEqual(names);
});
