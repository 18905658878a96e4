import type { Command } from "commander";
import type { z } from "zod";
import { jsonSchema } from "@/lib/server/api/openapi";
import { operations } from "@/lib/server/api/registry";
import { createProgram } from "@/lib/cli/program";
import swarmFile from "@/public/swarm.schema.json";

/** By command, route or format: the names that a script may use, and those that it must. */
type Surface = Record<string, { offers: string[]; requires: string[] }>;

export const RELEASED_SURFACE = "lib/cli/fixtures/released-surface.json";

type Schema = z.core.JSONSchema.JSONSchema;

/** `stages.gate` for a field and, with `choices`, `stages.gate=auto` for each value that it takes. */
function namesIn(schema: Schema | Schema[] | boolean | undefined, path: string, choices: boolean): string[] {
  if (!schema || schema === true) return [];
  if (Array.isArray(schema)) return schema.flatMap((one) => namesIn(one, path, choices));
  const { properties = {}, items, anyOf, oneOf } = schema;
  return [
    ...(choices ? (schema.enum ?? []) : []).map((value) => `${path}=${value}`),
    ...[items, anyOf, oneOf].flatMap((inner) => namesIn(inner as Schema, path, choices)),
    ...Object.entries(properties).flatMap(([name, field]) => [
      `${path}.${name}`,
      ...namesIn(field, `${path}.${name}`, choices),
    ]),
  ];
}

function ofCommand(command: Command, parents: string[] = []): Surface {
  const words = [...parents, command.name()];
  const { options, registeredArguments: places } = command;
  const own = {
    offers: [
      ...options.flatMap(({ short, long }) => [short ?? [], long ?? []].flat()),
      ...places.map((_, place) => `$${place + 1}`),
    ],
    requires: [
      ...options.flatMap(({ mandatory, long }) => (mandatory && long) || []),
      ...places.flatMap(({ required }, place) => (required ? `$${place + 1}` : [])),
    ],
  };
  return Object.assign({ [words.join(" ")]: own }, ...command.commands.map((one) => ofCommand(one, words)));
}

function ofOperation({ contract }: (typeof operations)[number]) {
  const input = jsonSchema(contract.input, "input");
  const output = contract.kind === "download" ? undefined : jsonSchema(contract.output, "output");
  const names = [...namesIn(input, "in", true), ...namesIn(output, "out", false)];
  const offers = [contract.name, ...(contract.mcp ? ["MCP"] : []), ...new Set(names)];
  return [`${contract.method} ${contract.path}`, { offers, requires: input.required ?? [] }] as const;
}

export const publicSurface = (): Surface => ({
  ...ofCommand(createProgram()),
  ...Object.fromEntries(operations.map(ofOperation)),
  "swarm file": {
    offers: [...new Set(namesIn(swarmFile as Schema, "", true))],
    requires: swarmFile.required,
  },
});
