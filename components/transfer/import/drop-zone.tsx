import { FileArchive, FolderUp } from "lucide-react";
import { useRef, useState, type ChangeEvent } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { EmptyState } from "@/components/ui/empty-state";
import { readDropped, type Picked } from "./read-dropped";

export function DropZone({ busy, onPick }: { busy: boolean; onPick: (picked: Promise<Picked>) => void }) {
  const folder = useRef<HTMLInputElement>(null);
  const zip = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);

  function onChange({ target }: ChangeEvent<HTMLInputElement>) {
    const files = [...(target.files ?? [])];
    onPick(Promise.resolve(new Map(files.map((file) => [file, file.webkitRelativePath || file.name]))));
    target.value = "";
  }

  return (
    <div
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        onPick(readDropped(event.dataTransfer));
      }}
      className={cn(
        "rounded-xl border border-dashed border-line-strong",
        over && "border-accent bg-accent-soft",
      )}
    >
      <EmptyState
        icon={FolderUp}
        title={busy ? "Looking through the files…" : "Drop a project’s folder or a zip here"}
        action={
          <>
            <Button variant="primary" icon={FolderUp} loading={busy} onClick={() => folder.current?.click()}>
              Choose a folder
            </Button>
            <Button icon={FileArchive} disabled={busy} onClick={() => zip.current?.click()}>
              Choose a zip
            </Button>
          </>
        }
      >
        Only Markdown, YAML and text files are sent. Source code, env files and whatever git ignores stay on
        your machine. PDF, Office, CSV and HTML files are offered as sources afterwards.
      </EmptyState>
      <input
        ref={folder}
        hidden
        type="file"
        aria-label="Folder"
        onChange={onChange}
        {...{ webkitdirectory: "" }}
      />
      <input
        ref={zip}
        hidden
        type="file"
        aria-label="Zip"
        accept=".zip,application/zip"
        onChange={onChange}
      />
    </div>
  );
}
