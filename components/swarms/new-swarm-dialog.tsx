"use client";

import { useRouter } from "next/navigation";
import { useState } from "react";
import { api, useAction } from "@/components/api/hooks";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Input, Select } from "@/components/ui/input";
import { AppError } from "@/lib/errors";
import { routes } from "@/lib/routes";
import { getSwarm, saveSwarm, type SwarmSummary } from "@/lib/swarms/contracts";
import { blankSwarm } from "@/lib/swarms/design/blank-swarm";
import { rewriteSource } from "@/lib/swarms/design/rewrite-source";
import { SWARM_KINDS, swarmName, type Swarm } from "@/lib/swarms/schema";
import { stringifySwarm } from "@/lib/swarms/stringify-swarm";

/** What a new swarm starts from: a swarm's name, a kind of blank swarm, or one that was just imported. */
export type Origin = string | Swarm;

const BLANK = "blank:";

/** "Threat model" is typed; "threat-model" is meant. */
export const asName = (typed: string) => typed.trimStart().toLowerCase().replace(/\s+/g, "-");

interface NewSwarmDialogProps {
  project: string;
  swarms: SwarmSummary[];
  from: Origin;
  onClose: () => void;
}

export function NewSwarmDialog({ project, swarms, from, onClose }: NewSwarmDialogProps) {
  const router = useRouter();
  const save = useAction(saveSwarm, { inlineError: true });
  const [origin, setOrigin] = useState(from);
  const [typed, setTyped] = useState(typeof from === "string" ? "" : from.name);
  const name = typed.replace(/-+$/, "");
  const taken = swarms.find((swarm) => swarm.name === name);
  const fault = taken?.version
    ? "The project has a swarm of this name."
    : name && swarmName.safeParse(name).error?.issues.map(({ message }) => `It ${message}.`)[0];

  async function create() {
    await save.mutateAsync({
      project,
      swarm: name,
      baseVersion: 0,
      ...(await firstVersion(project, origin, name)),
    });
    router.push(routes.swarm(project, name));
  }

  const copies = (own: boolean) =>
    swarms
      .filter(({ version, stages }) => stages.length > 0 && (version !== null) === own)
      .map((swarm) => (
        <option key={swarm.name} value={swarm.name}>
          {own ? "A copy of" : "The preset"} {swarm.name}
        </option>
      ));

  return (
    <FormDialog
      open
      onOpenChange={onClose}
      title="New swarm"
      submitLabel="Create"
      disabled={!name || Boolean(fault)}
      onSubmit={create}
    >
      <Field
        label="Name"
        error={fault}
        hint={
          taken
            ? "In this project it will take the place of the preset."
            : "Its agents and its command are named after it."
        }
      >
        <Input
          placeholder="threat-model"
          value={typed}
          onChange={(event) => setTyped(asName(event.target.value))}
        />
      </Field>
      {typeof origin === "string" && (
        <Field
          label="Start from"
          hint={
            origin.startsWith(BLANK)
              ? "Only the stage that writes the result."
              : swarms.find((swarm) => swarm.name === origin)?.description
          }
        >
          <Select value={origin} onChange={(event) => setOrigin(event.target.value)}>
            {copies(false)}
            {copies(true)}
            {SWARM_KINDS.map((kind) => (
              <option key={kind} value={BLANK + kind}>
                Nothing: an empty {kind} swarm
              </option>
            ))}
          </Select>
        </Field>
      )}
    </FormDialog>
  );
}

async function firstVersion(project: string, origin: Origin, name: string) {
  if (typeof origin !== "string") return { source: stringifySwarm({ ...origin, name }), note: "Imported" };
  const kind = SWARM_KINDS.find((known) => BLANK + known === origin);
  if (kind) return { source: stringifySwarm(blankSwarm(name, kind)), note: "Created" };
  const { source, swarm } = await api.call(getSwarm, { project, swarm: origin });
  if (!swarm) throw new AppError("invalid", `${origin} cannot be copied until its file can be read.`);
  return { source: rewriteSource(source, { ...swarm, name }), note: `Copied from ${origin}` };
}
