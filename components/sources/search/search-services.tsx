"use client";

import { KeyRound, Plus, Search } from "lucide-react";
import { useState } from "react";
import { useAction, useOperation } from "@/components/core/hooks";
import { ServiceMenu } from "@/components/models/service-menu";
import { ServiceRow } from "@/components/models/service-row";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { Section } from "@/components/ui/page";
import { QueryView } from "@/components/ui/query-view";
import { plural } from "@/lib/core/text";
import {
  deleteSearchService,
  listSearchServices,
  testSearchService,
  type SearchService,
} from "@/lib/sources/search/contracts";
import { SEARCH_KINDS, SERVICES, SUBJECT_LABELS } from "@/lib/sources/search/kinds";
import { SearchServiceDialog } from "./search-service-dialog";

const KEY_LOST = "Its key cannot be decrypted. Enter it again.";

export function SearchServices() {
  const services = useOperation(listSearchServices, {});
  const [adding, setAdding] = useState(false);
  const taken = services.data?.items.map(({ subject }) => subject);
  const addable = SEARCH_KINDS.filter((kind) => taken && !taken.includes(SERVICES[kind].subject));
  return (
    <Section
      title="Search services"
      description="One for the web and one for papers, for every model. They are sent the agents’ queries."
      actions={
        addable.length > 0 && (
          <Button icon={Plus} onClick={() => setAdding(true)}>
            Add search
          </Button>
        )
      }
    >
      <QueryView
        query={services}
        empty={
          <EmptyState icon={Search} title="No search service">
            Without one, only models whose provider has a search of its own can search the web.
          </EmptyState>
        }
      >
        {({ items }) => (
          <ul aria-label="Search services" className="divide-y rounded-lg border bg-surface">
            {items.map((service) => (
              <SearchRow key={`${service.kind} ${service.url}`} service={service} />
            ))}
          </ul>
        )}
      </QueryView>
      {adding && <SearchServiceDialog kinds={addable} onClose={() => setAdding(false)} />}
    </Section>
  );
}

/** A test is a search, which a service may charge for, so it is made only on request. */
function SearchRow({ service }: { service: SearchService }) {
  const { kind, subject, url, key } = service;
  const { label } = SERVICES[kind];
  const test = useAction(testSearchService, { inlineError: true });
  const remove = useAction(deleteSearchService, { inlineError: true });
  return (
    <ServiceRow
      name={label}
      address={url}
      test={{ isFetching: test.isPending, isIdle: test.isIdle, refetch: () => test.mutate({ kind }) }}
      problem={key === "lost" ? KEY_LOST : test.error?.message}
      badges={
        <>
          <Badge>{SUBJECT_LABELS[subject]}</Badge>
          {key === "set" && <Badge icon={KeyRound}>Key set</Badge>}
          {test.data && <span className="text-xs text-muted">{plural(test.data.results, "result")}</span>}
        </>
      }
    >
      <ServiceMenu
        name={label}
        secret="key"
        editDialog={(close) => (
          <SearchServiceDialog kinds={[kind]} service={service} onSaved={test.reset} onClose={close} />
        )}
        consequence="Stages of runs under way that lose their search say so at their gate."
        onRemove={() => remove.mutateAsync({ kind })}
      />
    </ServiceRow>
  );
}
