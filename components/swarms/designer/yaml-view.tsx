import { useMemo, useState } from "react";
import { useCan } from "@/components/accounts/me";
import { Callout } from "@/components/ui/callout";
import { CodeEditor } from "@/components/ui/code-editor";
import { CopyButton } from "@/components/ui/copy-button";
import type { StoredSwarm } from "@/lib/swarms/contracts";
import { yamlOf } from "@/lib/swarms/design/draft";
import { parseStoredSwarm } from "@/lib/swarms/parse-stored-swarm";
import type { DraftState } from "./use-swarm-draft";

export function YamlView({ latest, state }: { latest: StoredSwarm; state: DraftState }) {
  const canEdit = useCan("editor");
  const yaml = useMemo(() => yamlOf(state.draft), [state.draft]);
  const { problems } = useMemo(() => parseStoredSwarm(latest.path, yaml), [latest.path, yaml]);
  const [line, setLine] = useState<number>();
  return (
    <div className="flex min-h-0 min-w-0 grow flex-col gap-2 p-4 pt-2">
      <div className="flex items-center gap-2 text-xs text-muted">
        <span className="grow truncate font-mono">{latest.path}</span>
        <a className="link" href="/swarm.schema.json" target="_blank">
          JSON Schema
        </a>
        <CopyButton text={yaml} />
      </div>
      <CodeEditor
        label="Swarm file"
        language="yaml"
        value={yaml}
        onChange={state.type}
        problems={problems}
        line={line}
        readOnly={!canEdit}
        className="min-h-0 grow max-lg:h-[60vh] lg:h-0"
      />
      {problems.length > 0 && (
        <Callout tone="danger" className="max-h-36 shrink-0 overflow-y-auto">
          <ul>
            {problems.map((problem, index) => (
              <li key={index}>
                <button type="button" className="link" onClick={() => setLine(problem.line)}>
                  Line {problem.line}
                </button>{" "}
                {problem.message}
              </li>
            ))}
          </ul>
        </Callout>
      )}
    </div>
  );
}
