import { z } from "zod";
import { defineOperation, inTask, nothing } from "@/lib/core/api/contract";
import { MAX_ALTERNATIVES } from "./combinations";

const position = z.int().min(0).describe("Counted from 0");
const place = { path: z.string(), line: z.int() };

const cell = z.object({
  column: z.string().describe("The dimension as it is written here"),
  written: z.string(),
  dimension: position.nullable(),
  several: z
    .array(position)
    .optional()
    .describe("The alternatives of a pair's cell that lists more than one"),
  alternative: position.nullable().describe("Null if the cell is unmatched or stands for any alternative"),
  any: z.boolean(),
  removed: z.boolean().describe("The alternative that it chose has been removed"),
});
export type Cell = z.infer<typeof cell>;

const dimension = z.object({ id: z.string(), name: z.string(), alternatives: z.array(z.string()), ...place });
export type SpaceDimension = z.infer<typeof dimension>;

const pair = z.object({ a: cell, b: cell, reason: z.string(), ...place });
export type SpacePair = z.infer<typeof pair>;

const outcome = z.enum(["survived", "eliminated", "open"]);

const configuration = z.object({
  id: z.string(),
  cells: z.array(cell),
  outcome: outcome.describe("As the files record it"),
  sure: z.boolean().describe("False if the files do not say it plainly"),
  reason: z.string().nullable(),
  notes: z.string().nullable(),
  conflicts: z.array(position).describe("The incompatible pairs that it holds"),
  ...place,
});
export type SpaceConfiguration = z.infer<typeof configuration>;

const count = z.string().describe("A whole number, which may be too large for JSON");

const space = z.object({
  dimensions: z.array(dimension),
  inferred: z
    .boolean()
    .describe("No file declares dimensions, so they are the columns of the configurations"),
  configurations: z.array(configuration),
  pairs: z.array(pair),
  combinations: count,
  consistent: count.nullable().describe("Those that hold no incompatible pair; null if not counted in time"),
  unlisted: z.array(z.array(position)).describe("The first consistent ones that no configuration covers"),
  moreUnlisted: z.boolean(),
});
export type Space = z.infer<typeof space>;

const name = z.string().trim().min(1, "Give it a name").max(500);
const reason = z.string().trim().max(2000);
const pick = z.object({ dimension: position, alternative: position });
const alternatives = <Item extends z.ZodType>(item: Item) =>
  z.array(item).min(1, "Give it an alternative").max(MAX_ALTERNATIVES);

const seen = z.object({
  dimensions: z.array(dimension.pick({ name: true, alternatives: true })),
  pair: pair.pick({ a: true, b: true, reason: true }).optional().describe("The one to be removed"),
  configuration: configuration
    .pick({ cells: true, outcome: true, reason: true })
    .optional()
    .describe("The one to be judged"),
});
export type Seen = z.infer<typeof seen>;

const anEdit = z.object({
  seen: seen.optional().describe("The space that the edit was made to. It is then carried over to today's"),
});

const spaceEdit = z.discriminatedUnion("type", [
  anEdit.extend({ type: z.literal("addDimension"), name, alternatives: alternatives(name) }),
  anEdit.extend({
    type: z.literal("editDimension"),
    dimension: position,
    name,
    alternatives: alternatives(z.object({ name, was: position.nullable() })),
  }),
  anEdit.extend({ type: z.literal("removeDimension"), dimension: position }),
  anEdit.extend({ type: z.literal("addPair"), a: pick, b: pick, reason }),
  anEdit.extend({ type: z.literal("removePair"), pair: position }),
  anEdit.extend({ type: z.literal("mapCells"), column: z.string(), written: z.string(), to: pick }),
  anEdit.extend({ type: z.literal("addConfiguration"), alternatives: z.array(position).max(100) }),
  anEdit.extend({
    type: z.literal("setOutcome"),
    configuration: z.string(),
    outcome: outcome.exclude(["open"]),
    reason,
  }),
]);
export type SpaceEdit = z.infer<typeof spaceEdit>;

const inIteration = inTask.extend({ iteration: z.int().min(1) });
const edits = z
  .array(spaceEdit)
  .max(200)
  .describe("In order; positions are those that the edits before leave");
const version = z.string().describe("Changes whenever the space does");

const clash = z.object({
  edit: position,
  message: z.string(),
  insist: spaceEdit.optional().describe("Send this in its place to make the edit all the same"),
});
export type EditClash = z.infer<typeof clash>;
const path = "/projects/{project}/tasks/{task}/iterations/{iteration}/space";

export const getSpace = defineOperation({
  name: "getSpace",
  summary:
    "Get an iteration's configuration space: dimensions, configurations, incompatible pairs, survivors",
  method: "GET",
  path,
  role: "viewer",
  mcp: true,
  input: inIteration,
  output: space.extend({ version }),
});

export const previewSpace = defineOperation({
  name: "previewSpace",
  summary: "Try edits to a configuration space: what it would be, and how its Markdown would change",
  method: "POST",
  path: `${path}/preview`,
  role: "editor",
  scope: "read",
  input: inIteration.extend({ edits, version }),
  output: z.object({
    space,
    files: z.array(z.object({ path: z.string(), before: z.string(), after: z.string() })),
    clashes: z.array(clash).describe("The edits with `seen` that no longer fit, and are left out"),
    version,
  }),
});

export const saveSpace = defineOperation({
  name: "saveSpace",
  summary: "Write edits to a configuration space, and the outcomes that they change, into the stage files",
  method: "PATCH",
  path,
  role: "editor",
  input: inIteration.extend({ edits, version }),
  output: nothing,
});
