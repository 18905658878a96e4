"use client";

import { CircleAlert, Copy, Ellipsis, FileUp, Package, Play, Plus, Trash2 } from "lucide-react";
import Link from "next/link";
import { useState } from "react";
import { useAction, useOperation } from "@/components/core/hooks";
import { useSeen } from "@/components/core/use-seen";
import { lazyDialog } from "@/components/ui/lazy";
import { ImportSwarmDialog } from "./bundles/import-swarm-dialog";
import { useCan } from "@/components/accounts/me";
import { useProject } from "@/components/projects/use-project";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton, LinkButton } from "@/components/ui/button";
import { FormDialog } from "@/components/ui/form-dialog";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Page, PageHeader } from "@/components/ui/page";
import { QueryView } from "@/components/ui/query-view";
import { RelativeTime } from "@/components/ui/relative-time";
import { useShortcut } from "@/components/ui/use-shortcut";
import type { FoundSwarm } from "@/lib/swarms/bundles/import/import-swarms";
import { routes } from "@/lib/core/routes";
import { deleteSwarm, listSwarms, type SwarmSummary } from "@/lib/swarms/contracts";
import { stageTitle } from "@/lib/swarms/stages";
import { NewSwarmDialog } from "./new-swarm-dialog";
import { SaveImportDialog } from "./save-import-dialog";
import { VersionBadge } from "./version-badge";
import { traitsOf } from "@/lib/swarms/kinds/traits";
import { capitalised } from "@/lib/core/text";

const RunDialog = lazyDialog(async () => (await import("@/components/runs/run-dialog")).RunDialog);

export function SwarmList() {
  const project = useProject().slug;
  const swarms = useOperation(listSwarms, { project });

  const canEdit = useCan("editor");
  const [origin, setOrigin] = useState<string>();
  const [imported, setImported] = useState<FoundSwarm>();

  useShortcut("c", "New swarm", () => setOrigin("research"), { enabled: canEdit });

  return (
    <Page>
      <PageHeader
        title="Swarms"
        description="A swarm is a row of stages, each with its own Mindset. Run it here, or export it to your coding agent."
        actions={
          canEdit && (
            <>
              <ImportSwarmDialog trigger={<Button icon={FileUp}>Import</Button>} onImport={setImported} />
              <Button variant="primary" icon={Plus} onClick={() => setOrigin("research")}>
                New swarm
              </Button>
            </>
          )
        }
      />
      <QueryView query={swarms}>
        {({ items }) => (
          <>
            <ul aria-label="Swarms" className="divide-y rounded-lg border bg-surface">
              {items.map((swarm) => (
                <li
                  key={swarm.name}
                  className="relative flex items-start gap-2 px-4 py-3 hover:bg-subtle max-sm:flex-wrap"
                >
                  <Summary project={project} swarm={swarm} />
                  <Actions project={project} swarm={swarm} onCopy={() => setOrigin(swarm.name)} />
                </li>
              ))}
            </ul>
            {origin && (
              <NewSwarmDialog
                project={project}
                swarms={items}
                from={origin}
                onClose={() => setOrigin(undefined)}
              />
            )}
            {imported && (
              <SaveImportDialog
                project={project}
                swarms={items}
                imported={imported}
                onClose={() => setImported(undefined)}
              />
            )}
          </>
        )}
      </QueryView>
    </Page>
  );
}

interface RowProps {
  project: string;
  swarm: SwarmSummary;
}

function Actions({ project, swarm, onCopy }: RowProps & { onCopy: () => void }) {
  const { name } = swarm;
  const canEdit = useCan("editor");
  const [dialog, setDialog] = useState<"run" | "delete">();
  const close = () => setDialog(undefined);
  return (
    <div className="relative flex gap-2">
      {canEdit && (
        <Button
          size="sm"
          icon={Play}
          aria-label={`Run ${name}`}
          disabled={Boolean(swarm.problem)}
          onClick={() => setDialog("run")}
        >
          <span className="max-sm:hidden">Run</span>
        </Button>
      )}
      <LinkButton
        size="sm"
        icon={Package}
        href={routes.swarmExport(project, name)}
        aria-label={`Export ${name}`}
      >
        <span className="max-sm:hidden">Export</span>
      </LinkButton>
      {canEdit && (
        <Menu trigger={<IconButton icon={Ellipsis} label={`More for ${name}`} />}>
          <MenuItem icon={Copy} disabled={!swarm.stages.length} onSelect={onCopy}>
            Make a copy
          </MenuItem>
          <MenuItem icon={Trash2} danger disabled={!swarm.version} onSelect={() => setDialog("delete")}>
            Delete
          </MenuItem>
        </Menu>
      )}
      {dialog === "run" && <RunDialog project={project} swarm={name} onClose={close} />}
      {dialog === "delete" && <DeleteDialog project={project} swarm={swarm} onClose={close} />}
    </div>
  );
}

function DeleteDialog({ project, swarm, onClose }: RowProps & { onClose: () => void }) {
  const { seen: baseVersion, onError } = useSeen(swarm.version ?? 0);
  const remove = useAction(deleteSwarm, { onError });
  return (
    <FormDialog
      open
      danger
      onOpenChange={onClose}
      title={`Delete ${swarm.name}?`}
      description="Its runs stay as they are. A new swarm of the same name gets its versions back."
      submitLabel="Delete"
      onSubmit={() => remove.mutateAsync({ project, swarm: swarm.name, baseVersion })}
    />
  );
}

function Summary({ project, swarm }: RowProps) {
  return (
    <div className="flex min-w-0 grow flex-col gap-1.5 max-sm:contents max-sm:*:not-first:order-last max-sm:*:not-first:basis-full">
      <div className="flex min-h-7 grow flex-wrap items-center gap-2">
        <Link
          data-row
          href={routes.swarm(project, swarm.name)}
          prefetch={false}
          className="text-base font-medium wrap-anywhere stretched"
        >
          {swarm.name}
        </Link>
        <VersionBadge version={swarm.version} />
        {!traitsOf(swarm).isIteration && <Badge tone="violet">{capitalised(swarm.kind)}</Badge>}
        {swarm.problem && (
          <Badge tone="danger" icon={CircleAlert}>
            Cannot run
          </Badge>
        )}
        {swarm.updatedAt && <RelativeTime time={swarm.updatedAt} className="text-xs text-faint" />}
      </div>
      {(swarm.problem ?? swarm.description) && (
        <p className="wrap-anywhere text-muted">{swarm.problem ?? swarm.description}</p>
      )}
      <ol className="flex flex-wrap gap-1.5 text-xs">
        {swarm.stages.map(({ id, mindset }) => (
          <li key={id} className="rounded-md border px-1.5 py-0.5">
            {stageTitle(id)} <span className="text-faint">{mindset}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}
