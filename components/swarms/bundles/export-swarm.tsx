"use client";

import { Download } from "lucide-react";
import Link from "next/link";
import { useMemo } from "react";
import { useOperation } from "@/components/core/hooks";
import { VersionBadge } from "../version-badge";
import { Button, LinkButton } from "@/components/ui/button";
import { Callout } from "@/components/ui/callout";
import { Page, PageHeader } from "@/components/ui/page";
import { QueryView } from "@/components/ui/query-view";
import { Switch } from "@/components/ui/toggles";
import { useParam } from "@/components/ui/use-param";
import { useUrlState } from "@/components/ui/use-url-state";
import { urlOf } from "@/lib/core/api/client";
import { downloadBundle } from "@/lib/swarms/bundles/contracts";
import { routes } from "@/lib/core/routes";
import { getSwarm } from "@/lib/swarms/contracts";
import { checkSwarm } from "@/lib/swarms/problems/check-swarm";
import { PLATFORMS, type Platform, type Swarm } from "@/lib/swarms/schema";
import { BundleFiles } from "./bundle-files";
import { PlatformPicker } from "./platform-picker";
import { Refusal } from "./refusal";
import { useBundle } from "./use-bundle";

export function ExportSwarm() {
  const [project, name] = [useParam("project"), useParam("swarm")];
  const [version] = useUrlState("version", "");
  const query = useOperation(getSwarm, { project, swarm: name, version: Number(version) || undefined });
  return (
    <Page>
      <QueryView query={query}>
        {({ swarm, version, path, problems: [problem] }) =>
          swarm ? (
            <Export project={project} swarm={swarm} version={version ?? undefined} />
          ) : (
            <Callout
              tone="danger"
              title={`${path} cannot be read`}
              action={<FixLink project={project} name={name} />}
            >
              Line {problem?.line}: {problem?.message}
            </Callout>
          )
        }
      </QueryView>
    </Page>
  );
}

/** For a platform, it opens the Problems panel, which has the fixes. */
function FixLink({ project, name, platform }: { project: string; name: string; platform?: Platform }) {
  const query = platform ? `?panel=problems&platform=${platform}` : "";
  return <LinkButton href={routes.swarm(project, name) + query}>Fix it in the Designer</LinkButton>;
}

function Export({ project, swarm, version }: { project: string; swarm: Swarm; version?: number }) {
  const [platform, setPlatform] = useUrlState<Platform>("platform", "claude-code", { allowed: PLATFORMS });
  const [reports, setReports] = useUrlState("report", "");
  const board = useMemo(() => (reports ? { url: location.origin, project } : undefined), [reports, project]);
  const { bundle, errors } = useBundle(swarm, platform, board);
  const refused = PLATFORMS.filter((each) =>
    checkSwarm(swarm, each).problems.some(({ severity }) => severity === "error"),
  );
  const zip = urlOf(downloadBundle, { project, swarm: swarm.name, platform, version, board: board?.url });

  return (
    <>
      <PageHeader
        title={`Export ${swarm.name}`}
        description={
          <>
            Run this swarm in your own editor: unpack its bundle at the root of a repository.{" "}
            <Link href={routes.platforms} className="link">
              How the platforms differ
            </Link>
          </>
        }
        actions={
          bundle ? (
            <LinkButton variant="primary" icon={Download} href={zip} download>
              Download zip
            </LinkButton>
          ) : (
            <Button variant="primary" icon={Download} disabled>
              Download zip
            </Button>
          )
        }
      >
        <VersionBadge version={version ?? null} />
      </PageHeader>
      <PlatformPicker value={platform} onChange={setPlatform} refused={refused} />
      {bundle ? (
        <>
          <Switch
            label="Report to this board"
            hint="Each stage's output appears here, and the editor can wait on your team's gates. No token goes into the bundle."
            checked={Boolean(board)}
            onChange={(on) => setReports(on ? "on" : null)}
          />
          {bundle.warnings.length > 0 && (
            <Callout tone="warning">
              <details>
                <summary className="cursor-pointer font-medium">
                  Worth knowing before you export ({bundle.warnings.length})
                </summary>
                <ul className="mt-1 flex list-disc flex-col gap-1 pl-4 text-muted">
                  {bundle.warnings.map((warning) => (
                    <li key={warning}>{warning}</li>
                  ))}
                </ul>
              </details>
            </Callout>
          )}
          <BundleFiles bundle={bundle} />
        </>
      ) : (
        <Refusal
          platform={platform}
          errors={errors}
          action={<FixLink project={project} name={swarm.name} platform={platform} />}
        />
      )}
    </>
  );
}
