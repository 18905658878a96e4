import { FileUp, FolderOpen } from "lucide-react";
import { useRef, useState, type ChangeEvent, type ReactElement } from "react";
import { Button } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Field } from "@/components/ui/field";
import { FormDialog } from "@/components/ui/form-dialog";
import { Select } from "@/components/ui/input";
import { Warnings } from "@/components/ui/warnings";
import type { FoundSwarm } from "@/lib/swarms/bundles/import/import-swarms";
import { messageOf } from "@/lib/core/errors";

interface Reading {
  found: FoundSwarm[];
  warnings: string[];
  error?: string;
  isPending?: boolean;
}

const NOTHING: Reading = { found: [], warnings: [] };

/** The importer brings over a megabyte of decoders and parsers, so it is loaded only once files are picked. */
async function readFiles(files: File[]): Promise<Reading> {
  try {
    const { importPicked } = await import("./import-picked");
    return await importPicked(files);
  } catch (error) {
    return { ...NOTHING, error: messageOf(error) };
  }
}

interface ImportSwarmDialogProps {
  trigger: ReactElement;
  /** The dialog closes when this resolves, and shows the error if it rejects. */
  onImport: (found: FoundSwarm) => unknown;
}

/** The files are read in the browser: only the swarm that comes of them is sent. */
export function ImportSwarmDialog({ trigger, onImport }: ImportSwarmDialogProps) {
  const [reading, setReading] = useState(NOTHING);
  const [index, setIndex] = useState(0);
  const latestPick = useRef<File[]>(undefined);
  const chosen = reading.found[index];
  const warnings = [...reading.warnings, ...(chosen?.warnings ?? [])];

  async function read(files: File[]) {
    latestPick.current = files;
    setIndex(0);
    setReading({ ...NOTHING, isPending: true });
    const result = await readFiles(files);
    if (latestPick.current === files) setReading(result);
  }

  function reset() {
    latestPick.current = undefined;
    setReading(NOTHING);
  }

  return (
    <FormDialog
      trigger={trigger}
      title="Import a swarm"
      description="From a swarm file, a bundle, or the agents that you already keep for Claude Code, Codex or another platform."
      submitLabel="Continue"
      disabled={!chosen}
      onOpenChange={reset}
      onSubmit={() => chosen && onImport(chosen)}
    >
      <FilePicker onPick={read} />
      {reading.isPending && (
        <p role="status" className="text-muted">
          Reading the files…
        </p>
      )}
      {reading.error && (
        <Callout tone="danger" className="whitespace-pre-line">
          {reading.error}
        </Callout>
      )}
      {reading.found.length > 1 && (
        <Field label="Swarm">
          <Select value={index} onChange={(event) => setIndex(Number(event.target.value))}>
            {reading.found.map(({ swarm, from }, at) => (
              <option key={at} value={at}>{`${swarm.name} (from ${from})`}</option>
            ))}
          </Select>
        </Field>
      )}
      {chosen && (
        <Callout tone="success" title={`Found the swarm “${chosen.swarm.name}”`}>
          Its stages: {chosen.swarm.stages.map(({ id }) => id).join(", ")}
        </Callout>
      )}
      <Warnings warnings={warnings} />
    </FormDialog>
  );
}

function FilePicker({ onPick }: { onPick: (files: File[]) => void }) {
  const files = useRef<HTMLInputElement>(null);
  const folder = useRef<HTMLInputElement>(null);

  function pick({ target }: ChangeEvent<HTMLInputElement>) {
    if (target.files?.length) onPick([...target.files]);
    target.value = "";
  }

  return (
    <div
      className="flex flex-col items-center gap-3 rounded-lg border border-dashed border-line-strong p-5 text-center"
      onDragOver={(event) => event.preventDefault()}
      onDrop={(event) => {
        event.preventDefault();
        onPick([...event.dataTransfer.files]);
      }}
    >
      <p className="text-muted">Drop a zip, a swarm file or agent files here.</p>
      <div className="flex flex-wrap justify-center gap-2">
        <Button icon={FileUp} onClick={() => files.current?.click()}>
          Choose files
        </Button>
        <Button icon={FolderOpen} onClick={() => folder.current?.click()}>
          Choose a folder
        </Button>
      </div>
      <input
        hidden
        ref={files}
        type="file"
        multiple
        aria-label="Files to import"
        accept=".zip,.yaml,.yml,.json,.jsonc,.md,.toml,.txt"
        onChange={pick}
      />
      <input
        hidden
        ref={folder}
        type="file"
        aria-label="Folder to import"
        onChange={pick}
        {...{ webkitdirectory: "" }}
      />
    </div>
  );
}
