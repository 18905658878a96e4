import { z } from "zod";
import { defineDownload, defineOperation, inProject } from "@/lib/core/api/contract";
import { PLATFORMS } from "../schema";

const ofBundle = inProject.extend({
  swarm: z.string().describe("The name of one of the project's swarms, or of a preset"),
  platform: z.enum(PLATFORMS),
  version: z.int32().positive().optional().describe("By default the latest"),
  board: z.string().max(300).optional().describe("This board's address, for a bundle that reports to it"),
});

export const previewBundle = defineOperation({
  name: "previewBundle",
  summary: "List the files of a swarm's bundle for a platform",
  method: "GET",
  path: "/projects/{project}/swarms/{swarm}/bundles/{platform}",
  role: "viewer",
  input: ofBundle,
  output: z.object({
    files: z.array(z.object({ path: z.string(), content: z.string() })),
    warnings: z.array(z.string()),
  }),
});

export const downloadBundle = defineDownload({
  name: "downloadBundle",
  summary: "Download a swarm's bundle for a platform, as a zip to unpack at a repository's root",
  method: "GET",
  path: "/projects/{project}/swarms/{swarm}/bundles/{platform}/zip",
  role: "viewer",
  input: ofBundle,
});
