"use client";

import { Download } from "lucide-react";
import type { ReactNode } from "react";
import { useOperation } from "@/components/core/hooks";
import { LinkButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { CodeBlock } from "@/components/ui/code-block";
import { formatBytes } from "@/components/ui/format";
import { Card, PageHeader, Section } from "@/components/ui/page";
import { QueryView } from "@/components/ui/query-view";
import { RelativeTime } from "@/components/ui/relative-time";
import { urlOf } from "@/lib/core/api/client";
import type { OutputOf } from "@/lib/core/api/contract";
import { downloadBackup, getStorage } from "@/lib/server/backup/contracts";

type Storage = OutputOf<typeof getStorage>;

const shellWord = (text: string) => (/^[\w./-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`);

export function BackupSettings() {
  const storage = useOperation(getStorage, {});
  return (
    <>
      <PageHeader
        title="Backup"
        description="One file holds every project, run, comment and account, so keep it as private as the board."
        actions={
          <LinkButton variant="primary" icon={Download} href={urlOf(downloadBackup, {})} download>
            Download a backup
          </LinkButton>
        }
      />
      <QueryView query={storage}>
        {(data) => (
          <>
            <Facts {...data} />
            <Commands {...data} />
          </>
        )}
      </QueryView>
    </>
  );
}

function Facts({ database, bytes, dataFolder, keyFile, workers, release, lastDownload }: Storage) {
  const facts: Record<string, ReactNode> = {
    "Last download": lastDownload ? (
      <>
        <RelativeTime time={lastDownload.at} /> by {lastDownload.by}
      </>
    ) : (
      "Never"
    ),
    Database: `${database === "embedded" ? "Embedded" : "PostgreSQL"}, ${formatBytes(bytes)}`,
    "Data folder": <code className="text-xs">{dataFolder}</code>,
    "Encryption key": <code className="text-xs">{keyFile ?? "SWARMBOARD_SECRET"}</code>,
    Workers: workers || "None, so runs stay queued",
    Release: release,
  };
  return (
    <>
      <Card>
        <dl className="divide-y">
          {Object.entries(facts).map(([name, value]) => (
            <div key={name} className="flex gap-3 px-3 py-2">
              <dt className="w-28 shrink-0 text-muted sm:w-36">{name}</dt>
              <dd className="min-w-0 wrap-anywhere">{value}</dd>
            </div>
          ))}
        </dl>
      </Card>
      <Callout title="The encryption key is not in a backup">
        Keep a copy of it elsewhere. Without it everything still restores, but providers’ keys and other
        stored secrets must be entered again.
      </Callout>
    </>
  );
}

function Commands({ database, dataFolder }: Storage) {
  const here = `--data ${shellWord(dataFolder)}`;
  const onPostgres = "DATABASE_URL=postgresql://USER@HOST/DATABASE ";
  const isEmbedded = database === "embedded";
  return (
    <>
      <Section
        title="Back up on a schedule"
        description="Run this on the server. The board can keep running."
      >
        <CodeBlock code={`${isEmbedded ? "" : onPostgres}swarmboard backup ~/backups/ ${here}`} wrap />
      </Section>
      <Section
        title="Restore"
        description="Into a new data folder or an empty database, never over existing data."
      >
        <CodeBlock
          code={
            isEmbedded
              ? "swarmboard restore FILE --data NEW_FOLDER"
              : `${onPostgres}swarmboard restore FILE ${here}`
          }
          wrap
        />
      </Section>
      {isEmbedded && (
        <Section
          title="Move to PostgreSQL"
          description="For more than one web server or worker. Stop the board, back it up, restore into an empty database, and start it with the same DATABASE_URL."
        >
          <CodeBlock code={`${onPostgres}swarmboard restore FILE ${here}`} wrap />
        </Section>
      )}
    </>
  );
}
