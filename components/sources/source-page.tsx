"use client";

import { Flag } from "lucide-react";
import { useRouter, useSearchParams } from "next/navigation";
import { useOperation } from "@/components/core/hooks";
import { useTask } from "@/components/projects/tasks/use-task";
import { useProject } from "@/components/projects/use-project";
import { Callout } from "@/components/ui/callout";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page";
import { QueryView } from "@/components/ui/query-view";
import { useParam } from "@/components/ui/use-param";
import { Warnings } from "@/components/ui/warnings";
import { routes } from "@/lib/core/routes";
import { plural } from "@/lib/core/text";
import { webAddress } from "@/lib/sources/address";
import { getSource, type SourceReading } from "@/lib/sources/contracts";
import { hasHiddenSecret } from "@/lib/sources/store/hide-secrets";
import { isFound, RESULT_NAMES } from "@/lib/tfw/evidence/results";
import { AdditionList } from "./addition-list";
import { SharedNumber } from "./shared-number";
import { historyOf, SourceMenu } from "./source-menu";
import { SourceReader } from "./source-reader";
import { SourceUses } from "./source-uses";

export function SourcePage() {
  const here = { project: useProject().slug, task: useTask().key };
  const router = useRouter();
  const params = useSearchParams();
  const [page, part] = ["page", "part"].map(
    (name) => Number(/^\d{1,6}$/.exec(params.get(name) ?? "")) || undefined,
  );
  const quote = params.get("quote") || undefined;
  const query = useOperation(
    getSource,
    { ...here, source: useParam("source"), page, part, quote },
    { keepPrevious: true },
  );
  const toList = () => router.push(routes.task(here.project, here.task, "sources"));
  return (
    <QueryView query={query}>
      {(reading) => {
        const { source, check } = reading;
        return (
          <Section
            title={
              <span className="wrap-anywhere">
                {source.id} {source.title}
              </span>
            }
            description={<Details project={here.project} {...reading} />}
            actions={<SourceMenu {...here} source={source} onRemoved={toList} />}
          >
            <AdditionList {...here} />
            <SharedNumber {...here} source={source} />
            {source.disputed && (
              <Callout
                tone="danger"
                icon={Flag}
                title={`Disputed${source.disputed_by ? ` by ${source.disputed_by}` : ""}`}
              >
                {source.disputed}
              </Callout>
            )}
            <Warnings warnings={source.gaps ?? []} />
            {quote && check && <QuoteResult quote={quote} {...check} />}
            <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,1fr)_20rem]">
              <SourceReader {...reading} />
              <SourceUses {...here} source={source.id} />
            </div>
          </Section>
        );
      }}
    </QueryView>
  );
}

function Details({ project, source, copies }: SourceReading & { project: string }) {
  const { url, file, authors, published, retrieved, revision } = source;
  // People and imports write front matter too, so it may hold anything.
  const link = url && !hasHiddenSecret(url) && webAddress(url);
  const facts = [
    file,
    authors?.join(", "),
    published && `Published ${published}`,
    retrieved && `Retrieved ${retrieved}`,
  ];
  return (
    <ul className="flex flex-wrap gap-x-4 wrap-anywhere">
      {url && (
        <li>
          {link ? (
            <a className="link" href={link} target="_blank" rel="noreferrer nofollow">
              {url}
            </a>
          ) : (
            url
          )}
        </li>
      )}
      {facts.map((fact, index) => fact && <li key={index}>{fact}</li>)}
      <li>
        <Link className="link" href={historyOf(project, source)}>
          {plural(revision, "revision")}
        </Link>
      </li>
      <li>
        <Link className="link" href={routes.file(project, source.path)}>
          Document and comments
        </Link>
      </li>
      {copies.map(({ task, id, disputed }) => (
        <li key={`${task}/${id}`}>
          {disputed ? "Disputed" : "Also"} as{" "}
          <Link className="link" title={disputed} href={routes.source(project, task, id)}>
            {task}/{id}
          </Link>
        </li>
      ))}
    </ul>
  );
}

function QuoteResult({ quote, result, omitted }: NonNullable<SourceReading["check"]> & { quote: string }) {
  return (
    <Callout tone={isFound(result) ? "neutral" : "warning"} title={RESULT_NAMES[result]}>
      “{quote}”
      {result === "altered" && <p>The source does not say this. Its nearest passage is underlined.</p>}
      {omitted?.map((words, index) => (
        <p key={index}>Left out: “{words}”</p>
      ))}
    </Callout>
  );
}
