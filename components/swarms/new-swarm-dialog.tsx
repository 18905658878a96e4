import { useRouter } from "next/navigation";
import { useState } from "react";
import { api, useAction } from "@/components/core/hooks";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Select } from "@/components/ui/input";
import { AppError } from "@/lib/core/errors";
import { routes } from "@/lib/core/routes";
import { getSwarm, saveSwarm, type SwarmSummary } from "@/lib/swarms/contracts";
import { blankSwarm } from "@/lib/swarms/design/blank-swarm";
import { rewriteYaml } from "@/lib/swarms/design/rewrite-yaml";
import { SWARM_KINDS } from "@/lib/swarms/schema";
import { stringifySwarm } from "@/lib/swarms/stringify-swarm";
import { readSwarmName, SwarmNameField } from "./swarm-name-field";

const BLANK = "blank:";

interface NewSwarmDialogProps {
  project: string;
  swarms: SwarmSummary[];
  /** The swarm to start from, until another is chosen. */
  from: string;
  onClose: () => void;
}

export function NewSwarmDialog({ project, swarms, from, onClose }: NewSwarmDialogProps) {
  const router = useRouter();
  const save = useAction(saveSwarm, { inlineError: true });
  const [origin, setOrigin] = useState(from);
  const [typed, setTyped] = useState("");
  const { name, fault: misspelling } = readSwarmName(typed);
  const taken = swarms.find((swarm) => swarm.name === name);
  const fault = taken?.version ? "The project has a swarm of this name." : misspelling;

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
      <SwarmNameField
        value={typed}
        onChange={setTyped}
        error={fault}
        hint={taken && "In this project it will take the place of the preset."}
      />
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
    </FormDialog>
  );
}

async function firstVersion(project: string, origin: string, name: string) {
  const kind = SWARM_KINDS.find((known) => BLANK + known === origin);
  if (kind) return { source: stringifySwarm(blankSwarm(name, kind)), note: "Created" };
  const { source, swarm } = await api.call(getSwarm, { project, swarm: origin });
  if (!swarm) throw new AppError("invalid", `${origin} cannot be copied until its file can be read.`);
  return { source: rewriteYaml(source, { ...swarm, name }), note: `Copied from ${origin}` };
}
