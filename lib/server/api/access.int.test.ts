import { beforeAll, describe, expect, it, vi } from "vitest";
import { urlOf } from "@/lib/core/api/client";
import type { Contract } from "@/lib/core/api/contract";
import { pathFields } from "@/lib/core/api/route";
import { invoke } from "./invoke";
import { operations } from "./registry";
import { handleRest } from "./rest";
import { db } from "@/lib/core/db/client";
import { env } from "@/lib/core/env";
import { AppError, isAppError } from "@/lib/core/errors";
import { createToken } from "@/lib/accounts/api-tokens";
import { useDatabase } from "@/lib/testing/database";
import { mcpClient } from "@/lib/testing/mcp";
import { addPerson } from "@/lib/testing/people";
import { addRun } from "@/lib/testing/rows";
import { ROLES, SCOPES, type Actor, type Role, type Scope } from "@/lib/core/actor";
import { authenticate } from "@/lib/accounts/auth/authenticate";

// Every check before a use case is real. The use cases only say that they were reached, so nothing changes.
beforeAll(() => {
  for (const operation of operations)
    vi.spyOn(operation, "useCase").mockRejectedValue(new AppError("conflict", "Reached"));
});

useDatabase();

/** How the caller stands to a project: it is open to all, limited and names them, or limited without them. */
const PROJECTS = ["open", "member", "outsider"] as const;
type ProjectName = (typeof PROJECTS)[number];

interface Caller {
  role: Role;
  scope: Scope;
  limitedTo?: ProjectName;
  token: string;
  actor: Actor;
  mcp: Awaited<ReturnType<typeof mcpClient>>;
}

const callers: Caller[] = [];
const runIds = new Map<ProjectName, string>();

beforeAll(async () => {
  for (const project of PROJECTS) runIds.set(project, (await addRun(project)).id);
  await db().project.updateMany({ where: { slug: { not: "open" } }, data: { restricted: true } });
  for (const role of ROLES) {
    const { id, actor } = await addPerson(role, role);
    await db().project.update({ where: { slug: "member" }, data: { members: { create: { userId: id } } } });
    const context = { actor, signal: new AbortController().signal };
    const kinds = [
      ...SCOPES.map((scope) => ({ scope, limitedTo: undefined })),
      { scope: "full", limitedTo: "open" },
    ] as const;
    for (const { scope, limitedTo } of kinds) {
      const { token } = await createToken(context, { name: "Test", scope, projectSlug: limitedTo, days: 1 });
      const request = new Request(env.publicUrl(), { headers: { authorization: `Bearer ${token}` } });
      callers.push({
        role,
        scope,
        limitedTo,
        token,
        actor: await authenticate(request),
        mcp: await mcpClient(token),
      });
    }
  }
});

const isAboutProject = (contract: Contract) => /\{(project|run)\}/.test(contract.path);

function inputFor(contract: Contract, project: ProjectName) {
  const known: Record<string, unknown> = { project, run: runIds.get(project) };
  return Object.fromEntries(pathFields(contract).map((field) => [field, known[field] ?? "1"]));
}

/** The rules of docs/people.md, written apart from the code that enforces them. */
function expectedOutcome(contract: Contract, { role, scope, limitedTo }: Caller, project: ProjectName) {
  if (ROLES.indexOf(role) < ROLES.indexOf(contract.role)) return "forbidden";
  if (SCOPES.indexOf(scope) < SCOPES.indexOf(contract.scope)) return "forbidden";
  if (!isAboutProject(contract))
    return limitedTo && !(contract.role === "viewer" && contract.scope === "read") ? "forbidden" : "admitted";
  if (limitedTo && limitedTo !== project) return "not_found";
  return project === "outsider" && role !== "owner" ? "not_found" : "admitted";
}

/** Input is validated only after the caller is admitted. */
const outcomeOf = (code: string) => (code === "conflict" || code === "invalid" ? "admitted" : code);

async function overRest(contract: Contract, project: ProjectName, token?: string) {
  const headers = token ? { authorization: `Bearer ${token}` } : undefined;
  const url = env.publicUrl() + urlOf(contract, inputFor(contract, project));
  const response = await handleRest(new Request(url, { method: contract.method, headers }));
  return outcomeOf((await response.json()).error.code);
}

describe.each(operations.map((operation) => ({ operation, name: operation.contract.name })))(
  "$name",
  ({ operation }) => {
    const { contract } = operation;
    it("admits exactly the roles, scopes and project members that it should", async () => {
      const cells = callers.flatMap((caller) =>
        (isAboutProject(contract) ? PROJECTS : (["open"] as const)).map((project) => ({ caller, project })),
      );
      const wrong = await Promise.all(
        cells.map(async ({ caller, project }) => {
          const context = { actor: caller.actor, signal: new AbortController().signal };
          const error = await invoke(operation, context, inputFor(contract, project)).catch(
            (error: unknown) => error,
          );
          const outcome = isAppError(error) ? outcomeOf(error.code) : String(error);
          const expected = expectedOutcome(contract, caller, project);
          return outcome === expected ? [] : { ...caller.actor, project, outcome, expected };
        }),
      );
      expect(wrong.flat()).toEqual([]);
    });

    if (contract.mcp)
      it("admits the same callers over MCP", async () => {
        await Promise.all(
          callers.map(async (caller, index) => {
            const project = PROJECTS[index % PROJECTS.length]!;
            const refusal = await caller.mcp
              .call(contract.name, inputFor(contract, project))
              .catch((error) => error);
            expect(outcomeOf(refusal.code)).toBe(expectedOutcome(contract, caller, project));
          }),
        );
      });

    it("is guarded on its route", async () => {
      expect(await overRest(contract, "open")).toBe("unauthenticated");
      const [least, most] = [callers[0]!, callers.at(-2)!];
      for (const caller of [least, most])
        expect(await overRest(contract, "outsider", caller.token)).toBe(
          expectedOutcome(contract, caller, "outsider"),
        );
    });
  },
);
