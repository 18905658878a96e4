import { expect, test } from "vitest";
import { writeStorage } from "@/components/ui/browser-storage";
import { takeOldDraft } from "./old-draft";

test("an unsaved edit from release 0.1 goes to its author, once", () => {
  writeStorage("swarmboard:draft:ada:file", "3:# Plan\n1: more");
  expect(takeOldDraft("bo", "file")).toBeUndefined();
  expect(takeOldDraft("ada", "file")).toEqual({ base: 3, text: "# Plan\n1: more" });
  expect(takeOldDraft("ada", "file")).toBeUndefined();
});
