import { createClient } from "@/lib/core/api/client";
import type { Contract, InputOf, OutputOf } from "@/lib/core/api/contract";
import { invoke } from "@/lib/server/api/invoke";
import { operations } from "@/lib/server/api/registry";
import { handleRest } from "@/lib/server/api/rest";
import { SYSTEM, type Actor } from "@/lib/core/actor";

export const ADMIN_TOKEN = "test-admin-token-0123456789abcdef0123456789";

/** The REST API in this process, through routing, authentication and JSON. By default as the admin token. */
export function restClient(token = ADMIN_TOKEN) {
  process.env.SWARMBOARD_ADMIN_TOKEN = ADMIN_TOKEN;
  return createClient({
    baseUrl: "http://127.0.0.1",
    headers: { authorization: `Bearer ${token}` },
    fetch: handleRest,
  });
}

/** Calls operations as any actor, with the registry's checks but without a session. By default as an owner. */
export function as(actor: Partial<Actor> = {}) {
  const context = { actor: { ...SYSTEM, name: "Tester", ...actor }, signal: new AbortController().signal };
  return async <C extends Contract<"json">>(contract: C, input: InputOf<C>) => {
    const operation = operations.find((candidate) => candidate.contract.name === contract.name);
    if (!operation) throw new Error(`${contract.name} is not in the registry`);
    return (await invoke(operation, context, input)) as OutputOf<C>;
  };
}
