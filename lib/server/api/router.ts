import { AppError } from "@/lib/core/errors";
import { pathFields } from "@/lib/core/api/contract";
import { operations } from "./registry";

// Fewer fields first, so that /swarms/check wins over /swarms/{swarm}.
const routes = operations
  .map((operation) => ({
    operation,
    fields: pathFields(operation.contract),
    pattern: new RegExp(`^${operation.contract.path.replaceAll(".", "\\.").replace(/\{\w+\}/g, "([^/]+)")}$`),
  }))
  .sort((a, b) => a.fields.length - b.fields.length);

export function findRoute(method: string, path: string) {
  for (const { operation, fields, pattern } of routes) {
    const match = operation.contract.method === method && pattern.exec(path);
    if (!match) continue;
    const pathValues = Object.fromEntries(
      fields.map((field, index) => [field, decode(match[index + 1] ?? "")]),
    );
    return { operation, pathValues };
  }
  throw new AppError("not_found", `There is no operation ${method} ${path}. See /api/v1/openapi.json.`);
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw new AppError("invalid", `"${segment}" in the address is not percent-encoded text.`);
  }
}
