import { expect, it } from "vitest";
import type { Contract } from "@/lib/core/api/contract";
import { operations } from "./registry";

// access.int.test.ts shows that each declaration is enforced. These show that none is too generous.

const contracts = operations.map(({ contract }) => contract);
const namesOf = (wanted: (contract: Contract) => boolean) =>
  contracts
    .filter(wanted)
    .map(({ name }) => name)
    .sort();

const changes = ({ scope }: Contract) => scope !== "read";
const inProject = ({ path }: Contract) => /^\/(projects\/\{project\}|runs\/\{run\})/.test(path);
const OWN_THINGS = /^\/(me|tokens|inbox)\b|\/(read|unblind)$/;

it("lets a read token send a body only to have something computed", () => {
  const sending = namesOf((contract) => contract.method !== "GET" && !changes(contract));
  expect(sending.filter((name) => !/^(preview|read|estimate|check)/.test(name))).toEqual([]);
});

it("lets a report token do nothing more than submit output", () => {
  expect(namesOf(({ scope }) => scope === "report")).toEqual(["receiveHook", "reportStage", "submitReply"]);
});

it("lets a viewer change only what is their own", () => {
  expect(
    namesOf((contract) => changes(contract) && contract.role === "viewer" && !OWN_THINGS.test(contract.path)),
  ).toEqual([]);
});

it("leaves changes to the board as a whole to owners", () => {
  const open = (contract: Contract) =>
    changes(contract) && contract.role !== "owner" && !OWN_THINGS.test(contract.path);
  expect(namesOf((contract) => !inProject(contract) && open(contract))).toEqual(["createProject"]);
});

it("offers no agent a gate or an owner's operation over MCP", () => {
  expect(
    namesOf((contract) => !!contract.mcp && (contract.role === "owner" || contract.name === "decideGate")),
  ).toEqual([]);
});

it("takes a project or a run only in the path, where access to it is checked", () => {
  expect(
    namesOf(
      (contract) => !inProject(contract) && ["project", "run"].some((field) => field in contract.input.shape),
    ),
  ).toEqual([]);
});
