import { z } from "zod";
import { defineDownload, defineOperation, nothing, timestamp } from "@/lib/core/api/contract";

export const getStorage = defineOperation({
  name: "getStorage",
  summary: "Say where the board keeps its data, how much there is, and when a backup was last downloaded",
  method: "GET",
  path: "/storage",
  role: "owner",
  input: nothing,
  output: z.object({
    database: z.enum(["embedded", "postgresql"]),
    bytes: z.number(),
    dataFolder: z.string(),
    keyFile: z.string().nullable().describe("Where the encryption key is, unless SWARMBOARD_SECRET holds it"),
    workers: z.int(),
    release: z.string(),
    lastDownload: z.object({ by: z.string(), at: timestamp }).nullable(),
  }),
});

export const downloadBackup = defineDownload({
  name: "downloadBackup",
  summary: "Download a backup of the whole board, for `swarmboard restore`",
  method: "GET",
  path: "/backup",
  role: "owner",
  scope: "full",
  input: nothing,
});
