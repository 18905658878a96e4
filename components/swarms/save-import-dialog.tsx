import { useRouter } from "next/navigation";
import { useMemo, useState } from "react";
import { useAction, useOperation } from "@/components/core/hooks";
import { useSeen } from "@/components/core/use-seen";
import { Callout } from "@/components/ui/callout";
import { DiffView } from "@/components/ui/diff-view";
import { FormDialog } from "@/components/ui/form-dialog";
import { QueryView } from "@/components/ui/query-view";
import type { FoundSwarm } from "@/lib/swarms/bundles/import/import-swarms";
import { routes } from "@/lib/core/routes";
import { getSwarm, saveSwarm, type StoredSwarm, type SwarmSummary } from "@/lib/swarms/contracts";
import { rewriteYaml } from "@/lib/swarms/design/rewrite-yaml";
import { readSwarmName, SwarmNameField } from "./swarm-name-field";

interface SaveImportDialogProps {
  project: string;
  swarms: SwarmSummary[];
  imported: FoundSwarm;
  onClose: () => void;
}

/** Saves an imported swarm as a new one, or as the next version of the one that has its name. */
export function SaveImportDialog({ project, swarms, imported, onClose }: SaveImportDialogProps) {
  const router = useRouter();
  const [typed, setTyped] = useState(imported.swarm.name);
  const { name, fault } = readSwarmName(typed);
  const source = useMemo(() => rewriteYaml(imported.source, { ...imported.swarm, name }), [imported, name]);
  const isTaken = swarms.some((swarm) => swarm.name === name);
  const existing = useOperation(getSwarm, { project, swarm: name }, { enabled: isTaken, gcTime: 0 });
  // Null if the name is free, and undefined until the swarm that has it is here.
  const { seen: replaced, onError } = useSeen(isTaken ? existing.data : null, name);
  const save = useAction(saveSwarm, { onError });
  const baseVersion = replaced?.version ?? 0;

  async function submit() {
    const note = baseVersion ? `Imported in place of version ${baseVersion}` : "Imported";
    await save.mutateAsync({ project, swarm: name, source, baseVersion, note });
    router.push(routes.swarm(project, name));
  }

  return (
    <FormDialog
      open
      size={replaced === null ? undefined : "lg"}
      onOpenChange={onClose}
      title="Save the imported swarm"
      submitLabel={baseVersion ? `Replace version ${baseVersion}` : "Create"}
      disabled={!name || Boolean(fault) || replaced === undefined}
      onSubmit={submit}
    >
      <SwarmNameField
        value={typed}
        onChange={setTyped}
        error={fault}
        hint={replaced === null ? undefined : "Give it another name to keep both."}
      />
      {replaced !== null && (
        <QueryView query={{ ...existing, data: replaced }}>
          {(stored) => <Replaced stored={stored} source={source} />}
        </QueryView>
      )}
    </FormDialog>
  );
}

function Replaced({
  stored: { name, version, source: before },
  source,
}: {
  stored: StoredSwarm;
  source: string;
}) {
  return (
    <>
      <Callout tone="warning">
        {version
          ? `The project has ${name} at version ${version}. The file becomes the next version, and version ${version} stays under Versions.`
          : `In this project, the file will take the place of the preset ${name}.`}
      </Callout>
      <DiffView
        before={before}
        after={source}
        beforeLabel={version ? `Version ${version}` : "Preset"}
        afterLabel="The imported file"
      />
    </>
  );
}
