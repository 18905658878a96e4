import type { ReactNode } from "react";
import { useAction, useOperation } from "@/components/core/hooks";
import { useProject } from "@/components/projects/use-project";
import { Button } from "@/components/ui/button";
import { plural } from "@/lib/core/text";
import { createProvider, findOllama } from "@/lib/models/contracts";
import { getAgentGrant, setAgentGrant } from "@/lib/runs/runners/cli/contracts";

/** Offers an owner what the server already has, each in one click. */
export function FoundModels() {
  const project = useProject().slug;
  const ollama = useOperation(findOllama, {}).data?.found;
  const grant = useOperation(getAgentGrant, { project }).data;
  const add = useAction(createProvider);
  const allow = useAction(setAgentGrant);
  const programs = grant?.programs.filter(({ problem }) => !problem) ?? [];
  const granted = grant?.programs.filter((program) => program.granted).map(({ id }) => id) ?? [];
  if (!ollama && !programs.length) return null;
  return (
    <ul aria-label="Found on the server" className="divide-y rounded-lg border bg-surface">
      {ollama && (
        <Found
          name="Ollama"
          disabled={!ollama.models.length || add.isPending}
          onUse={() => add.mutate({ id: "ollama", kind: "ollama", baseUrl: ollama.baseUrl })}
        >
          answers at {ollama.baseUrl}
          {ollama.models.length
            ? `, with ${plural(ollama.models.length, "model")}.`
            : ", but has no model yet. Get one with “ollama pull”."}
        </Found>
      )}
      {programs.map(({ id, title, confined }) => (
        <Found
          key={id}
          name={title}
          disabled={allow.isPending}
          onUse={() => allow.mutate({ project, programs: [...granted, id], folder: grant?.folder ?? "" })}
        >
          is installed on the server. It would work for this project on the account that it is signed in to
          {confined
            ? ", for editors and owners."
            : ". It can read the server’s files, so only owners may use it."}
          {grant?.folder && ` Its working folder would be ${grant.folder}.`}
        </Found>
      ))}
    </ul>
  );
}

interface FoundProps {
  name: string;
  disabled: boolean;
  onUse: () => void;
  children: ReactNode;
}

const Found = ({ name, disabled, onUse, children }: FoundProps) => (
  <li className="flex flex-wrap items-center gap-x-4 gap-y-2 px-3 py-2">
    <p className="min-w-0 grow basis-56 wrap-anywhere text-muted">
      <span className="font-medium text-fg">{name}</span> {children}
    </p>
    <Button size="sm" disabled={disabled} onClick={onUse}>
      Use {name}
    </Button>
  </li>
);
